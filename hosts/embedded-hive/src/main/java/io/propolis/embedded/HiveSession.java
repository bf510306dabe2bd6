package io.propolis.embedded;

import static java.util.stream.Collectors.toList;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Schema;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * A session of whichever Hive is on the class path, from 2.3 on. The driver is called by name,
 * because its type differs between versions. Hive allows one such session in a JVM, on one thread.
 */
public final class HiveSession implements SqlSession {
  private final HiveConf conf;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  public HiveSession(Map<String, String> settings) {
    // The metastore builds configurations of its own, which see only system properties.
    settings.forEach(System::setProperty);
    conf = new HiveConf();
    settings.forEach(conf::set);
    conf.set("list.sink.output.formatter", CellFormatter.class.getName());
    SessionState session = new SessionState(conf);
    try {
      // SET prints to this field, whose type is a subclass of PrintStream from Hive 4 on.
      java.lang.reflect.Field out = SessionState.class.getField("out");
      out.set(session, out.getType().getConstructor(OutputStream.class).newInstance(printed));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This version of Hive is not supported", e);
    }
    SessionState.start(session);
  }

  @Override
  public void run(String sql, Results results) throws SqlException {
    try {
      String[] words = sql.split("\\s+", -1);
      CommandProcessor processor = CommandProcessorFactory.get(words, conf);
      if (processor.getClass().getSimpleName().endsWith("Driver")) {
        query(processor, sql, results);
      } else {
        printed.reset();
        execute(processor, sql.substring(words[0].length()).trim());
        new BufferedReader(new StringReader(printed.toString("UTF-8")))
            .lines()
            .forEach(line -> results.row(Collections.singletonList(line)));
      }
    } catch (InvocationTargetException e) {
      throw new SqlException(e.getCause() == null ? e : e.getCause());
    } catch (ReflectiveOperationException | java.sql.SQLException | IOException e) {
      throw new SqlException(e);
    }
  }

  @SuppressWarnings("unchecked")
  private static void query(Object driver, String sql, Results results)
      throws ReflectiveOperationException, SqlException {
    try {
      execute(driver, sql);
      Schema schema = (Schema) call(driver, "getSchema");
      if (schema != null && schema.isSetFieldSchemas() && call(driver, "getFetchTask") != null) {
        results.columns(
            schema.getFieldSchemas().stream().map(FieldSchema::getName).collect(toList()));
      }
      List<Object> page = new ArrayList<>();
      while ((Boolean) driver.getClass().getMethod("getResults", List.class).invoke(driver, page)) {
        page.forEach(
            row ->
                results.row(
                    row instanceof List
                        ? (List<@Nullable String>) row
                        : Collections.singletonList(row.toString())));
        page.clear();
      }
    } finally {
      call(driver, "close");
      // A failed read leaves a mark here. A cluster would discard the JVM, but in this one every
      // later task would drop its output.
      IOContextMap.clear();
    }
  }

  private static void execute(Object processor, String command)
      throws ReflectiveOperationException, SqlException {
    Object response =
        processor.getClass().getMethod("run", String.class).invoke(processor, command);
    // Hive 4 throws on failure, where earlier versions return a code.
    if (Arrays.stream(response.getClass().getMethods())
            .anyMatch(method -> method.getName().equals("getResponseCode"))
        && !call(response, "getResponseCode").equals(0)) {
      throw new SqlException(
          new IllegalStateException(
              (String) call(response, "getErrorMessage"),
              (Throwable) call(response, "getException")));
    }
  }

  private static Object call(Object target, String name) throws ReflectiveOperationException {
    return target.getClass().getMethod(name).invoke(target);
  }
}
