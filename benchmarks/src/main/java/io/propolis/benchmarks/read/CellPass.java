package io.propolis.benchmarks.read;

import static java.util.Objects.requireNonNull;

import io.propolis.json.function.FromJson;
import io.propolis.json.function.JsonCheck;
import io.propolis.json.function.JsonGet;
import io.propolis.json.function.ToJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;
import org.jspecify.annotations.Nullable;

/** Puts each flat line through the four JSON functions. */
public final class CellPass implements Pass {
  private final Path file;

  public CellPass(Path file) {
    this.file = file;
  }

  @Override
  public long run(boolean fullDigest) throws IOException, HiveException {
    GenericUDF check = new JsonCheck();
    GenericUDF get = new JsonGet();
    GenericUDF from = new FromJson();
    GenericUDF to = new ToJson();
    ObjectInspector text = PrimitiveObjectInspectorFactory.writableStringObjectInspector;
    check.initialize(new ObjectInspector[] {text});
    get.initialize(new ObjectInspector[] {text, constant("$.l_comment")});
    to.initialize(
        new ObjectInspector[] {
          from.initialize(
              new ObjectInspector[] {text, constant("struct<l_orderkey:bigint,l_shipmode:string>")})
        });
    Text line = new Text();
    GenericUDF.DeferredObject[] cell = {new GenericUDF.DeferredJavaObject(line)};
    GenericUDF.DeferredObject[] struct = null;
    long sum = 0;
    try (LineReader lines = new LineReader(Files.newInputStream(file))) {
      while (lines.readLine(line) > 0) {
        // The function fills the same struct again for every row.
        Object typed = from.evaluate(cell);
        struct =
            struct != null
                ? struct
                : new GenericUDF.DeferredObject[] {new GenericUDF.DeferredJavaObject(typed)};
        sum +=
            length(check.evaluate(cell)) + length(get.evaluate(cell)) + length(to.evaluate(struct));
      }
    }
    return sum;
  }

  private static ObjectInspector constant(String text) {
    return PrimitiveObjectInspectorFactory.getPrimitiveWritableConstantObjectInspector(
        TypeInfoFactory.stringTypeInfo, new Text(text));
  }

  private static int length(@Nullable Object text) {
    return ((Text) requireNonNull(text)).getLength();
  }
}
