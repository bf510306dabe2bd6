package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a subclass's tests on each Spark in turn, so that only one is in memory. */
@ParameterizedClass(name = "{0}")
@MethodSource("io.propolis.it.Spark#selected")
abstract class SparkSuite {
  static HostProcess process;

  @Parameter Spark spark;

  @AfterParameterizedClassInvocation(injectArguments = false)
  static void stop() throws IOException {
    process.close();
  }

  @SuppressWarnings("AnnotateFormatMethod") // Some scripts are put together at run time.
  static List<String> run(String script, Object... values) {
    return process.runAll(script.formatted(values), Host::forSpark);
  }

  static List<String> sorted(String script, Object... values) {
    return run(script, values).stream().sorted().toList();
  }

  static String plan(String query) {
    return String.join("\n", run("SET spark.sql.maxMetadataStringLength=1000; EXPLAIN %s", query));
  }

  String folder(String name) {
    return "/data/" + spark + "/" + name;
  }

  /** Single quotes stand for double ones. */
  void write(String file, String json) throws IOException {
    Hdfs.write(folder(file), json.replace('\'', '"').getBytes(UTF_8));
  }
}
