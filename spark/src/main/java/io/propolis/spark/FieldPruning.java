package io.propolis.spark;

import io.propolis.spark.drift.Scala;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.SchemaPruning;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.jspecify.annotations.Nullable;

/**
 * Has Spark's own rule prune the struct fields of our scans. That rule, SchemaPruning, takes only
 * instances of its Parquet and ORC formats, so ours pass for Parquet while it runs.
 */
final class FieldPruning extends Rule<LogicalPlan> {
  private static final class AsParquet extends ParquetFileFormat {
    private static final long serialVersionUID = 1L;

    final transient HadoopFsRelation original;

    AsParquet(HadoopFsRelation original) {
      this.original = original;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(this);
    }
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan disguised = withFiles(plan, FieldPruning::disguise);
    if (disguised == plan) {
      return plan;
    }
    LogicalPlan pruned = SchemaPruning.apply(disguised);
    return pruned == disguised ? plan : withFiles(pruned, FieldPruning::restore);
  }

  private static HadoopFsRelation disguise(HadoopFsRelation files) {
    return files.fileFormat() instanceof PropolisSource
        ? Planning.withFormat(files, new AsParquet(files))
        : files;
  }

  /** The source keeps all the columns, as positions and properties go by them. */
  private static HadoopFsRelation restore(HadoopFsRelation files) {
    if (!(files.fileFormat() instanceof AsParquet)) {
      return files;
    }
    HadoopFsRelation original = ((AsParquet) files.fileFormat()).original;
    return files.dataSchema().equals(original.dataSchema())
        ? original
        : Planning.withFormat(
            files, ((PropolisSource) original.fileFormat()).prunedFrom(original.dataSchema()));
  }

  private static LogicalPlan withFiles(LogicalPlan plan, UnaryOperator<HadoopFsRelation> change) {
    return Planning.rewrite(
        plan,
        node -> {
          Object relation =
              node instanceof LogicalRelation ? ((LogicalRelation) node).relation() : null;
          Object changed =
              relation instanceof HadoopFsRelation
                  ? change.apply((HadoopFsRelation) relation)
                  : null;
          return changed == null || changed == relation ? node : Scala.with(node, 0, changed);
        });
  }
}
