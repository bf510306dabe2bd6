package io.propolis.embedded;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A session of whichever Spark is on the class path, called by name so that nothing else needs
 * Spark.
 */
public final class SparkSql implements SqlSession {
  /**
   * In place of a statement, calls that start from the session: {@code CALL
   * read|format,json|load,/p}. Every argument is a string. After a call that gives nothing, the
   * next has the same target.
   */
  public static final String CALL = "CALL ";

  /**
   * In place of a statement: the metrics that the SQL tab has for the last one, as {@code
   * name=value}.
   */
  public static final String METRICS = "METRICS";

  private final Object session;

  /** Takes Hadoop's and Hive's settings. Those of Spark that are system properties already stay. */
  public SparkSql(Map<String, String> settings, boolean withHive) {
    settings.forEach((name, value) -> System.setProperty("spark.hadoop." + name, value));
    settings.forEach(System::setProperty);
    System.getProperties().putIfAbsent("spark.master", "local[1]");
    System.setProperty("spark.driver.host", "127.0.0.1");
    System.setProperty("spark.driver.bindAddress", "127.0.0.1");
    System.setProperty("spark.ui.enabled", "false");
    System.setProperty("spark.sql.shuffle.partitions", "1");
    System.setProperty("spark.sql.warehouse.dir", settings.get("hive.metastore.warehouse.dir"));
    try {
      Object builder = callStatic("org.apache.spark.sql.SparkSession", "builder");
      session = call(withHive ? call(builder, "enableHiveSupport") : builder, "getOrCreate");
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot start Spark", e);
    }
  }

  /** Gives each row as one cell, which Spark has printed in Hive's way. */
  @Override
  public void run(String sql, Results results) throws SqlException {
    try {
      if (sql.startsWith(CALL)) {
        chain(sql.substring(CALL.length()));
        return;
      }
      for (Object line : sql.equals(METRICS) ? metrics() : query(sql)) {
        results.row(Collections.singletonList(line.toString()));
      }
    } catch (ReflectiveOperationException e) {
      throw new SqlException(e);
    }
  }

  /** As Spark's own shell does it, so that tasks get the session's settings. */
  private List<Object> query(String sql) throws ReflectiveOperationException {
    Object execution = call(call(session, "sql", sql), "queryExecution");
    Class<?> function = Class.forName("scala.Function0");
    Object print =
        Proxy.newProxyInstance(
            function.getClassLoader(),
            new Class<?>[] {function},
            (proxy, method, none) ->
                callStatic(
                    "org.apache.spark.sql.execution.HiveResult",
                    "hiveResultString",
                    call(execution, "executedPlan")));
    return items(
        callStatic(
            "org.apache.spark.sql.execution.SQLExecution",
            "withNewExecutionId",
            execution,
            callStatic("scala.Option", "empty"),
            print));
  }

  private void chain(String calls) throws ReflectiveOperationException {
    Object target = session;
    for (String step : calls.split("\\|", -1)) {
      String[] words = step.trim().split(",", -1);
      Object[] arguments = Arrays.copyOfRange(words, 1, words.length, Object[].class);
      Object result =
          words[0].equals("partitionBy")
              ? call(target, words[0], (Object) new String[] {words[1]})
              : call(target, words[0], arguments);
      target = result == null ? target : result;
    }
  }

  private List<Object> metrics() throws ReflectiveOperationException {
    call(call(call(session, "sparkContext"), "listenerBus"), "waitUntilEmpty");
    Object store = call(call(session, "sharedState"), "statusStore");
    Object last = call(call(store, "executionsList"), "last");
    Object values = call(store, "executionMetrics", call(last, "executionId"));
    List<Object> lines = new ArrayList<>();
    for (Object metric : items(call(last, "metrics"))) {
      for (Object value : items(call(values, "get", call(metric, "accumulatorId")))) {
        lines.add(call(metric, "name") + "=" + value);
      }
    }
    return lines;
  }

  private static List<Object> items(Object collection) throws ReflectiveOperationException {
    Class<?> type = Class.forName("scala.collection.Iterator");
    Object iterator = call(collection, "iterator");
    List<Object> items = new ArrayList<>();
    while ((Boolean) invoke(type, iterator, "hasNext")) {
      items.add(invoke(type, iterator, "next"));
    }
    return items;
  }

  private static Object call(Object target, String name, Object... arguments)
      throws ReflectiveOperationException {
    return invoke(target.getClass(), target, name, arguments);
  }

  private static Object callStatic(String className, String name, Object... arguments)
      throws ReflectiveOperationException {
    return invoke(Class.forName(className), null, name, arguments);
  }

  private static Object invoke(
      Class<?> type, @Nullable Object target, String name, Object... arguments)
      throws ReflectiveOperationException {
    for (Method method : type.getMethods()) {
      Class<?>[] types = method.getParameterTypes();
      if (method.getName().equals(name)
          && types.length == arguments.length
          && IntStream.range(0, types.length)
              .allMatch(
                  i ->
                      types[i].isInstance(arguments[i])
                          || (types[i] == long.class && arguments[i] instanceof Long))) {
        return method.invoke(target, arguments);
      }
    }
    throw new NoSuchMethodException(type.getName() + "." + name);
  }
}
