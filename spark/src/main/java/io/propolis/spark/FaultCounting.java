package io.propolis.spark;

import io.propolis.spark.drift.ByName;
import io.propolis.spark.drift.Scala;
import io.propolis.spark.read.FaultMetrics;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.datasources.FileSourceStrategy;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import scala.collection.immutable.Seq;

/** Plans a scan that tolerates faults as Spark does, under a node that shows their counts. */
final class FaultCounting extends SparkStrategy {
  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    List<SparkPlan> planned = new ArrayList<>();
    if (isOurScan(plan)) {
      for (SparkPlan own :
          Scala.list(
              ByName.callStatic(FileSourceStrategy.class.getName(), "apply", plan),
              SparkPlan.class)) {
        planned.add(Planning.rewrite(own, FaultCounting::counted));
      }
    }
    return Scala.seq(planned);
  }

  private static boolean isOurScan(LogicalPlan plan) {
    if (plan instanceof org.apache.spark.sql.catalyst.plans.logical.Project
        || plan instanceof org.apache.spark.sql.catalyst.plans.logical.Filter) {
      return isOurScan(Scala.list(ByName.call(plan, "children"), LogicalPlan.class).get(0));
    }
    Object relation = plan instanceof LogicalRelation ? ((LogicalRelation) plan).relation() : null;
    return relation instanceof HadoopFsRelation
        && ((HadoopFsRelation) relation).fileFormat() instanceof PropolisSource;
  }

  private static SparkPlan counted(SparkPlan node) {
    if (!(node instanceof FileSourceScanExec)) {
      return node;
    }
    HadoopFsRelation files = ((FileSourceScanExec) node).relation();
    PropolisSource source = (PropolisSource) files.fileFormat();
    SparkSession session = files.sparkSession();
    Configuration conf = session.sessionState().newHadoopConfWithOptions(files.options());
    if (!source.table(session, files.dataSchema(), files.options(), conf).tolerates()) {
      return node;
    }
    FaultMetrics counts = new FaultMetrics(session.sparkContext());
    return new ToleratedFaultsExec(
        Scala.with(node, 0, Planning.withFormat(files, source.countingIn(counts))), counts);
  }
}
