package io.propolis.benchmarks.read;

import io.propolis.benchmarks.data.DataSet;
import io.propolis.core.type.Kind;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import org.apache.hadoop.io.Text;

/**
 * Reads a file's lines with simdjson-java. It is called through handles, as it is built for a later
 * Java.
 */
public final class SimdjsonPass implements Pass {
  private static final MethodHandle PARSE =
      method("SimdJsonParser", "parse", byte[].class, int.class);
  private static final MethodHandle AS_BOOLEAN = method("JsonValue", "asBoolean");
  private static final MethodHandle AS_LONG = method("JsonValue", "asLong");
  private static final MethodHandle AS_DOUBLE = method("JsonValue", "asDouble");
  private static final MethodHandle AS_STRING = method("JsonValue", "asString");
  private static final MethodHandle ELEMENTS = method("JsonValue", "arrayIterator");
  private static final MethodHandle MEMBERS = method("JsonValue", "objectIterator");

  private final Object parser;
  private final Path file;
  private final Shape row;

  public SimdjsonPass(DataSet data, Path file, int[] columns) throws ReflectiveOperationException {
    this.parser = Class.forName("org.simdjson.SimdJsonParser").getConstructor().newInstance();
    this.file = file;
    this.row = Shape.of(data, columns);
  }

  private static MethodHandle method(String type, String name, Class<?>... parameters) {
    try {
      MethodHandle handle =
          MethodHandles.lookup()
              .unreflect(Class.forName("org.simdjson." + type).getMethod(name, parameters));
      MethodType general = handle.type().changeParameterType(0, Object.class);
      return handle.asType(
          general.returnType().isPrimitive() ? general : general.changeReturnType(Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("simdjson-java is not on the class path", e);
    }
  }

  @Override
  public long run(boolean fullDigest) throws IOException {
    Digest digest = new Digest(fullDigest);
    long sum = 0;
    Text line = new Text(new byte[1 << 16]);
    try (org.apache.hadoop.util.LineReader lines =
        new org.apache.hadoop.util.LineReader(Files.newInputStream(file))) {
      while (lines.readLine(line) > 0) {
        sum +=
            value(
                (Object) PARSE.invokeExact(parser, line.getBytes(), line.getLength()), row, digest);
      }
    } catch (Throwable e) {
      throw new IOException(e);
    }
    return sum;
  }

  private static long value(Object json, Shape shape, Digest digest) throws Throwable {
    long sum = 0;
    switch (shape.kind) {
      case BOOLEAN:
        return Digest.of((boolean) AS_BOOLEAN.invokeExact(json) ? 1 : 0);
      case INT:
      case BIGINT:
        return Digest.of((long) AS_LONG.invokeExact(json));
      case DOUBLE:
        return Digest.of((double) AS_DOUBLE.invokeExact(json));
      // It has no exact form of a fraction.
      case DECIMAL:
        return Digest.of(Math.round((double) AS_DOUBLE.invokeExact(json) * 100));
      case DATE:
      case TIMESTAMP:
        return shape.time((String) (Object) AS_STRING.invokeExact(json));
      case STRING:
        return digest.of((String) (Object) AS_STRING.invokeExact(json));
      case ARRAY:
        for (Iterator<?> items = (Iterator<?>) (Object) ELEMENTS.invokeExact(json);
            items.hasNext(); ) {
          sum = Digest.next(sum, value(items.next(), shape.children[0], digest));
        }
        return sum;
      default:
        for (Iterator<?> members = (Iterator<?>) (Object) MEMBERS.invokeExact(json);
            members.hasNext(); ) {
          Map.Entry<?, ?> member = (Map.Entry<?, ?>) members.next();
          String key = (String) member.getKey();
          Shape child = shape.kind == Kind.MAP ? shape.children[1] : shape.fields.get(key);
          if (child != null) {
            sum +=
                shape.kind == Kind.MAP
                    ? Digest.entry(digest.of(key), value(member.getValue(), child, digest))
                    : Digest.field(child.index, value(member.getValue(), child, digest));
          }
        }
        return sum;
    }
  }
}
