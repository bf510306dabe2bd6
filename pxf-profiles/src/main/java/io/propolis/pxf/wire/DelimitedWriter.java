package io.propolis.pxf.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.DataException;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Kind;
import io.propolis.pxf.read.Cell;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Writes the lines of a {@link DelimitedWire}, quoting or escaping whatever COPY would take for
 * something else.
 */
final class DelimitedWriter implements Wire.Writer {
  private final DelimitedWire wire;
  private final ColumnVector[] vectors;
  private final PgText[] texts;
  private final boolean[] alwaysPlain;
  private final boolean[] special = new boolean[256];
  private final byte[] nullText;
  private final byte[] newline;
  private final boolean utf8;

  DelimitedWriter(DelimitedWire wire, List<Cell> cells) {
    this.wire = wire;
    this.vectors = cells.stream().map(cell -> cell.vector).toArray(ColumnVector[]::new);
    this.texts = cells.stream().map(cell -> PgText.of(cell.type)).toArray(PgText[]::new);
    this.nullText = wire.nullText.getBytes(UTF_8);
    this.newline = wire.newline.getBytes(UTF_8);
    this.utf8 = wire.charset().equals(UTF_8);
    IntStream.of(wire.delimiter, wire.csv ? wire.quote : wire.escape, '\n', '\r')
        .filter(c -> c != DelimitedWire.OFF)
        .forEach(c -> special[c] = true);
    boolean digitsArePlain =
        "0123456789.-".chars().noneMatch(c -> special[c]) && !wire.nullText.matches("[0-9.-]+");
    this.alwaysPlain = new boolean[vectors.length];
    for (int i = 0; i < vectors.length; i++) {
      Kind kind = cells.get(i).type.kind();
      alwaysPlain[i] =
          digitsArePlain && (kind.isInteger() || kind == Kind.DECIMAL || kind == Kind.DATE);
    }
  }

  @Override
  public void writeRow(ByteSink out) {
    int lineStart = out.length();
    for (int i = 0; i < vectors.length; i++) {
      if (i > 0) {
        out.write(wire.delimiter);
      }
      int start = out.length();
      if (vectors[i].isNull[0]) {
        out.write(nullText);
        continue;
      }
      texts[i].write(vectors[i], 0, out);
      if (!alwaysPlain[i] && needsProtection(out.array(), start, out.length())) {
        byte[] value = Arrays.copyOfRange(out.array(), start, out.length());
        out.setLength(start);
        if (wire.csv) {
          quote(value, out);
        } else {
          escape(value, out);
        }
      }
    }
    out.write(newline);
    if (!utf8) {
      out.transcodeFrom(lineStart, wire.charset());
    }
  }

  private boolean needsProtection(byte[] bytes, int start, int end) {
    boolean found = false;
    for (int at = start; at < end; at++) {
      found |= special[bytes[at] & 0xff];
    }
    // A backslash and a dot alone on a line would end the data.
    return found
        || (end - start == 2 && bytes[start] == '\\' && bytes[start + 1] == '.')
        || (end - start == nullText.length && isNullText(bytes, start));
  }

  private boolean isNullText(byte[] bytes, int start) {
    return ByteBuffer.wrap(bytes, start, nullText.length).equals(ByteBuffer.wrap(nullText));
  }

  private void quote(byte[] value, ByteSink out) {
    out.write(wire.quote);
    for (byte next : value) {
      if (next == wire.quote || (next == wire.escape && next >= 0)) {
        out.write(escapeFor(value));
      }
      out.write(next);
    }
    out.write(wire.quote);
  }

  /** Escapes by number where a letter after the escape could mean something else. */
  private void escape(byte[] value, ByteSink out) {
    boolean spellsNull = Arrays.equals(value, nullText);
    if (value.length == 0) {
      throw cannotHold(value);
    }
    for (int i = 0; i < value.length; i++) {
      int next = value[i] & 0xff;
      if (special[next]
          || (spellsNull && i == 0)
          || (wire.escape != '\\' && next == '\\' && value.length == 2)) {
        out.write(escapeFor(value));
        out.writeAscii(
            next == wire.escape && !spellsNull
                ? String.valueOf((char) next)
                : String.format("%03o", next));
      } else {
        out.write(next);
      }
    }
  }

  private int escapeFor(byte[] value) {
    if (wire.escape == DelimitedWire.OFF) {
      throw cannotHold(value);
    }
    return wire.escape;
  }

  private static DataException cannotHold(byte[] value) {
    return new DataException(
        "the table's FORMAT cannot hold \""
            + Excerpt.of(value, 0, value.length)
            + "\" with its ESCAPE and NULL. Use pxfwritable_import");
  }
}
