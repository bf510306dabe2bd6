package io.propolis.spark;

import io.propolis.spark.drift.ByName;
import io.propolis.spark.drift.Scala;
import io.propolis.spark.read.FaultMetrics;
import java.util.Collections;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * Hands on what a scan gives. It is there for its metrics, as Spark's scan takes none from a
 * format.
 */
public final class ToleratedFaultsExec extends SparkPlan {
  private static final long serialVersionUID = 1L;

  private final SparkPlan scan;
  private final FaultMetrics counts;

  public ToleratedFaultsExec(SparkPlan scan, FaultMetrics counts) {
    this.scan = scan;
    this.counts = counts;
  }

  @Override
  public scala.collection.immutable.Map<String, SQLMetric> metrics() {
    return Scala.toMap(counts.byName());
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return scan.execute();
  }

  @Override
  public boolean supportsColumnar() {
    return scan.supportsColumnar();
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    return scan.executeColumnar();
  }

  @Override
  public Seq<Attribute> output() {
    return Scala.seq(Scala.list(ByName.call(scan, "output"), Attribute.class));
  }

  @Override
  public Partitioning outputPartitioning() {
    return scan.outputPartitioning();
  }

  @Override
  public Seq<SparkPlan> children() {
    return Scala.seq(Collections.singletonList(scan));
  }

  @Override
  public SparkPlan withNewChildrenInternal(scala.collection.IndexedSeq<SparkPlan> children) {
    return new ToleratedFaultsExec(Scala.list(children, SparkPlan.class).get(0), counts);
  }

  /** The same under Scala 2.13, whose callers expect the type that is erased. */
  public TreeNode<SparkPlan> withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<SparkPlan> children) {
    return withNewChildrenInternal((scala.collection.IndexedSeq<SparkPlan>) children);
  }

  @Override
  public int productArity() {
    return 2;
  }

  @Override
  public Object productElement(int index) {
    return index == 0 ? scan : counts;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof ToleratedFaultsExec;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ToleratedFaultsExec && scan.equals(((ToleratedFaultsExec) other).scan);
  }

  @Override
  public int hashCode() {
    return scan.hashCode();
  }

  @Override
  public String simpleString(int maxFields) {
    return nodeName();
  }
}
