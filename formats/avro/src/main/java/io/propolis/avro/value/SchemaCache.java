package io.propolis.avro.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.avro.container.ContainerHeader;
import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.schema.Schemas;
import io.propolis.core.text.Utf8;
import io.propolis.core.text.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Parses each schema once, and keeps what was planned for it. It is bounded by the schemas' number
 * and size, and belongs to one thread.
 */
public final class SchemaCache<T> {
  private static final int MAX_SCHEMAS = 64;
  private static final int MAX_BYTES = 4 << 20;

  /** A schema's text, and what was planned for it. */
  public static final class Entry<T> {
    public final byte[] text;
    public final Schema schema;
    public final T plan;

    Entry(byte[] text, Schema schema, T plan) {
      this.text = text;
      this.schema = schema;
      this.plan = plan;
    }
  }

  private final Function<Schema, T> planner;
  private final RecentlyUsed<ByteBuffer, Entry<T>> entries =
      new RecentlyUsed<>(MAX_SCHEMAS, MAX_BYTES, entry -> entry.text.length);
  private @Nullable Entry<T> last;

  public SchemaCache(Function<Schema, T> planner) {
    this.planner = planner;
  }

  /** Takes a schema's text. */
  public Entry<T> ofText(byte[] text, int length) {
    if (last != null && last.text.length == length && Words.startsWith(text, last.text)) {
      return last;
    }
    Entry<T> entry = entries.get(ByteBuffer.wrap(text, 0, length));
    last = entry == null ? add(Arrays.copyOf(text, length)) : entry;
    return last;
  }

  /** Takes an Avro value, and leaves {@code datum} at what follows the schema and its zero byte. */
  public Entry<T> ofValue(byte[] value, int length, DatumInput datum) {
    datum.requireFits(length, "the value");
    Entry<T> entry = last;
    if (entry == null
        || entry.text.length >= length
        || value[entry.text.length] != 0
        || !Words.startsWith(value, entry.text)) {
      int end = schemaLength(value, length);
      if (ContainerHeader.startsWithMagic(value)) {
        throw new DatumException(
            "this is a container file and not an Avro value: use avro_container_split");
      }
      if (end == length) {
        throw new DatumException(
            "this is not an Avro value, as it has no zero byte after a schema");
      }
      entry = ofText(value, end);
    }
    datum.reset(value, entry.text.length + 1, length);
    return entry;
  }

  /** How many bytes come before the first zero. */
  public static int schemaLength(byte[] value, int length) {
    int end = 0;
    while (end < length && value[end] != 0) {
      end++;
    }
    return end;
  }

  private Entry<T> add(byte[] text) {
    if (text.length > MAX_BYTES) {
      throw new DatumException("the schema is larger than " + MAX_BYTES + " bytes");
    }
    if (!Utf8.isValid(text, 0, text.length) || schemaLength(text, text.length) < text.length) {
      throw new DatumException("the schema is not UTF-8 text");
    }
    Schema schema;
    try {
      schema = Schemas.parse(new String(text, UTF_8));
    } catch (IllegalArgumentException e) {
      throw new DatumException("the schema is not valid: " + e.getMessage());
    }
    return entries.add(ByteBuffer.wrap(text), new Entry<>(text, schema, planner.apply(schema)));
  }
}
