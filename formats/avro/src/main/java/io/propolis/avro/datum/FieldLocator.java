package io.propolis.avro.datum;

import io.propolis.avro.schema.Schemas;
import io.propolis.core.text.Words;
import java.util.Arrays;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Steps through flat records, and notes where the values of some fields are. It gives up at what is
 * odd and reports nothing, as one call in its loops would cost them their registers.
 */
public final class FieldLocator {
  private static final int REQUIRED = -1;
  private static final int GIVEN_UP = -1;

  private static final int VARINT = -1;
  private static final int COUNTED = -2;
  private static final int NESTED = -3;

  /** Room to read the index of a branch and two words. */
  private static final int MARGIN = 1 + 2 * Long.BYTES;

  private static final class Field {
    final int valueTag;

    /** A number of bytes, or what tells it. */
    final int size;

    final int @Nullable [] starts;
    final long[] words;

    Field(Schema schema, @Nullable Located found) {
      valueTag = Schemas.isOptional(schema) ? 2 - 2 * Schemas.nullBranch(schema) : REQUIRED;
      size = sizeOf(schema);
      starts = found == null ? null : found.starts;
      words = found == null ? new long[0] : found.words;
    }
  }

  private final Field[] fields;

  /** Takes a record that {@link #isFlat}, and the wanted fields by their position. */
  public FieldLocator(Schema record, Map<Integer, Located> wanted) {
    fields =
        record.getFields().stream()
            .map(field -> new Field(field.schema(), wanted.get(field.pos())))
            .toArray(Field[]::new);
  }

  /** Whether it is a record in which each field is a scalar, or a union of one and null. */
  public static boolean isFlat(Schema schema) {
    return schema.getType() == Schema.Type.RECORD
        && schema.getFields().stream().allMatch(field -> sizeOf(field.schema()) != NESTED);
  }

  private static int sizeOf(Schema field) {
    Schema value = Schemas.isOptional(field) ? Schemas.withoutNull(field) : field;
    switch (value.getType()) {
      case INT:
      case LONG:
      case ENUM:
        return VARINT;
      case STRING:
      case BYTES:
        return COUNTED;
      case NULL:
        return 0;
      case BOOLEAN:
        return 1;
      case FLOAT:
        return Float.BYTES;
      case DOUBLE:
        return Double.BYTES;
      case FIXED:
        return value.getFixedSize();
      default:
        return NESTED;
    }
  }

  /**
   * Locates up to {@code count} records from the input's position, and gives their number. Record
   * {@code i} then lies from {@code bounds[i]} to {@code bounds[i + 1]}. The input does not move.
   */
  public int locate(DatumInput in, int[] bounds, int count) {
    for (Field field : fields) {
      if (field.starts != null) {
        Arrays.fill(field.starts, 0, count, Located.NULL);
      }
    }
    bounds[0] = in.position();
    return locateEach(in.buffer(), in.limit() - MARGIN, bounds, count);
  }

  private int locateEach(byte[] bytes, int limit, int[] bounds, int count) {
    int at = bounds[0];
    for (int record = 0; record < count; record++) {
      at = locateOne(bytes, limit, at, record);
      if (at == GIVEN_UP || at > limit) {
        return record;
      }
      bounds[record + 1] = at;
    }
    return count;
  }

  private int locateOne(byte[] bytes, int limit, int start, int record) {
    int at = start;
    for (Field field : fields) {
      if (at > limit) {
        return GIVEN_UP;
      }
      if (field.valueTag != REQUIRED && bytes[at++] != field.valueTag) {
        if (bytes[at - 1] != 2 - field.valueTag) {
          return GIVEN_UP;
        }
        continue;
      }
      long word = Words.get(bytes, at);
      if (field.starts != null) {
        field.starts[record] = at;
        field.words[record] = word;
      }
      if (field.size == VARINT) {
        int size = Varints.size(word);
        if (size == Varints.TOO_LONG) {
          size = Long.BYTES + Varints.size((int) Words.get(bytes, at + Long.BYTES));
          if (size > Varints.MAX_SIZE) {
            return GIVEN_UP;
          }
        }
        at += size;
      } else if (field.size == COUNTED && Varints.isSmall((int) word)) {
        at += 1 + (((int) word & 0xff) >> 1);
      } else {
        int head = field.size == COUNTED ? Varints.size((int) word) : 0;
        int length = field.size == COUNTED ? Varints.value((int) word) : field.size;
        if (head > Integer.BYTES || length < 0 || length > limit - at) {
          return GIVEN_UP;
        }
        at += head + length;
      }
    }
    return at;
  }
}
