package io.propolis.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.TableException;
import io.propolis.spark.drift.ByName;
import io.propolis.spark.drift.Scala;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import scala.Tuple3;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * For {@code spark.sql.extensions}: tables that Hive has declared with our formats are read by the
 * data sources, and the SQL functions are registered.
 */
public final class PropolisExtensions extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  private static final Pattern DECLARATION = Pattern.compile("FUNCTION (\\w+) AS '([\\w.]+)'");

  /** Spark has functions of its own with such names. */
  private static final Pattern CLASHING = Pattern.compile("(from|to)_(avro|json)");

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    // An extension's own rules run before partitions are pruned. A check runs before every plan.
    extensions.injectCheckRule(
        Scala.function(
            session ->
                Scala.function(
                    plan -> {
                      Planning.installForHiveTables(session);
                      return BoxedUnit.UNIT;
                    })));
    for (Matcher function = DECLARATION.matcher(declarations()); function.find(); ) {
      register(extensions, "propolis_" + function.group(1), function.group(2));
      if (!CLASHING.matcher(function.group(1)).matches()) {
        register(extensions, function.group(1), function.group(2));
      }
    }
    return BoxedUnit.UNIT;
  }

  private static String declarations() {
    try {
      return IOUtils.resourceToString(
          "io/propolis/functions.sql", UTF_8, PropolisExtensions.class.getClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void register(SparkSessionExtensions extensions, String name, String className) {
    extensions.injectFunction(
        new Tuple3<>(
            new FunctionIdentifier(name),
            new ExpressionInfo(className, name),
            Scala.function(arguments -> call(name, className, arguments))));
  }

  /**
   * They are Hive's kind of function, so Hive's jars are needed, but only by a query that calls
   * one.
   */
  private static Expression call(String name, String className, Object arguments) {
    try {
      return (Expression)
          ByName.callStatic(
              "org.apache.spark.sql.hive.HiveUDFExpressionBuilder",
              "makeExpression",
              name,
              Class.forName(className),
              arguments);
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw new TableException(
          name + " needs a Spark that was built with Hive, which has " + e.getMessage());
    }
  }
}
