package io.propolis.spark;

import io.propolis.spark.drift.ByName;
import io.propolis.spark.drift.Scala;
import io.propolis.spark.table.Format;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;

/**
 * Gives a session what Spark keeps for its own formats: pruning of struct fields, filters on them,
 * and metrics. It goes through the session's own hooks, so that a source needs no extension.
 */
final class Planning {
  private static final String NESTED_FILTERS =
      "spark.sql.optimizer.nestedPredicatePushdown.supportedFileSources";

  private Planning() {}

  static void install(SparkSession session) {
    add(session, "extraOptimizations", FieldPruning.class, FieldPruning::new);
    add(session, "extraStrategies", FaultCounting.class, FaultCounting::new);
    String sources = session.conf().get(NESTED_FILTERS);
    if (!sources.contains(Format.JSON.shortName())) {
      session
          .conf()
          .set(
              NESTED_FILTERS,
              String.join(",", sources, Format.JSON.shortName(), Format.AVRO.shortName()));
    }
  }

  static void installForHiveTables(SparkSession session) {
    add(session, "extraOptimizations", HiveTables.class, HiveTables::new);
    install(session);
  }

  private static <T> void add(SparkSession session, String hook, Class<T> type, Supplier<T> rule) {
    ExperimentalMethods hooks = session.experimental();
    synchronized (hooks) {
      List<Object> rules = Scala.list(ByName.call(hooks, hook), Object.class);
      if (rules.stream().noneMatch(type::isInstance)) {
        rules.add(rule.get());
        ByName.call(hooks, hook + "_$eq", Scala.seq(rules));
      }
    }
  }

  /** Changes the nodes of a plan from its leaves up. */
  static <T extends TreeNode<T>> T rewrite(T plan, UnaryOperator<T> change) {
    return change.apply(plan.mapChildren(Scala.function(child -> rewrite(child, change))));
  }

  static HadoopFsRelation withFormat(HadoopFsRelation files, FileFormat format) {
    return new HadoopFsRelation(
        files.location(),
        files.partitionSchema(),
        files.dataSchema(),
        files.bucketSpec(),
        format,
        files.options(),
        files.sparkSession());
  }
}
