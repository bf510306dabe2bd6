package io.propolis.pxf.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.text.Words;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.jspecify.annotations.Nullable;

/** Checks that text can reach the database. A NUL would silently end it there. */
final class SendableText {

  private SendableText() {}

  /** A test of slot 0, or null for a type that holds no free text. */
  static @Nullable Predicate<ColumnVector> check(ColumnType type, Charset charset) {
    CharsetEncoder encoder = charset.equals(UTF_8) ? null : charset.newEncoder();
    if (type.kind().holdsJson() && encoder == null) {
      return text -> text.isNull[0] || !hasNul((BytesColumnVector) text, 0);
    }
    return innermost(type).kind().holdsJson() ? text -> allOf(text, 1, encoder) : null;
  }

  private static ColumnType innermost(ColumnType type) {
    return type.kind() == Kind.ARRAY ? innermost(type.children().get(0)) : type;
  }

  private static boolean allOf(ColumnVector vector, int slots, @Nullable CharsetEncoder encoder) {
    if (vector instanceof ListColumnVector) {
      return allOf(
          ((ListColumnVector) vector).child, ((ListColumnVector) vector).childCount, encoder);
    }
    BytesColumnVector text = (BytesColumnVector) vector;
    for (int slot = 0; slot < slots; slot++) {
      if (!text.isNull[slot]
          && (hasNul(text, slot)
              || (encoder != null && !encoder.canEncode(Vectors.stringAt(text, slot))))) {
        return false;
      }
    }
    return true;
  }

  private static boolean hasNul(BytesColumnVector text, int slot) {
    byte[] bytes = text.vector[slot];
    int at = text.start[slot];
    int end = at + text.length[slot];
    if (end > bytes.length - Long.BYTES) {
      while (at < end && bytes[at] != 0) {
        at++;
      }
      return at < end;
    }
    for (; at < end; at += Long.BYTES) {
      long zero = Words.firstZero(Words.get(bytes, at));
      if (zero != 0) {
        return at + (Long.numberOfTrailingZeros(zero) >>> 3) < end;
      }
    }
    return false;
  }
}
