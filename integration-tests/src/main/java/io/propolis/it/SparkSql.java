package io.propolis.it;

import io.propolis.embedded.Results;
import io.propolis.embedded.SqlException;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A local Spark session with Hive support, called by name so that only its own JVM needs Spark. */
final class SparkSql {
  private final Object session;

  SparkSql(Map<String, String> settings) {
    settings.forEach((name, value) -> System.setProperty("spark.hadoop." + name, value));
    settings.forEach(System::setProperty);
    System.setProperty("spark.master", "local[1]");
    System.setProperty("spark.driver.host", "127.0.0.1");
    System.setProperty("spark.driver.bindAddress", "127.0.0.1");
    System.setProperty("spark.ui.enabled", "false");
    System.setProperty("spark.sql.shuffle.partitions", "1");
    System.setProperty("spark.sql.warehouse.dir", settings.get("hive.metastore.warehouse.dir"));
    try {
      session =
          call(
              call(
                  Class.forName("org.apache.spark.sql.SparkSession")
                      .getMethod("builder")
                      .invoke(null),
                  "enableHiveSupport"),
              "getOrCreate");
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot start Spark", e);
    }
  }

  /** Gives each row as one cell, which Spark has printed in Hive's way. */
  void run(String sql, Results results) throws SqlException {
    try {
      Object plan =
          call(
              call(
                  session.getClass().getMethod("sql", String.class).invoke(session, sql),
                  "queryExecution"),
              "executedPlan");
      Object rows =
          Class.forName("org.apache.spark.sql.execution.HiveResult")
              .getMethod(
                  "hiveResultString", Class.forName("org.apache.spark.sql.execution.SparkPlan"))
              .invoke(null, plan);
      Object lines =
          Class.forName("scala.jdk.javaapi.CollectionConverters")
              .getMethod("asJava", Class.forName("scala.collection.Seq"))
              .invoke(null, rows);
      for (Object line : (List<?>) lines) {
        results.row(Collections.singletonList((String) line));
      }
    } catch (ReflectiveOperationException e) {
      throw new SqlException(e);
    }
  }

  private static Object call(Object target, String name) throws ReflectiveOperationException {
    return target.getClass().getMethod(name).invoke(target);
  }
}
