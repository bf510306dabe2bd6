package io.propolis.pxf.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.DataException;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Digits;
import io.propolis.core.text.Excerpt;
import io.propolis.core.text.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/**
 * Writes the lines of a {@link DelimitedWire}, quoting or escaping whatever COPY would take for
 * something else.
 */
final class DelimitedWriter implements Wire.Writer {
  private static final long HIGH_HALVES = 0xf0f0f0f0f0f0f0f0L;

  private final DelimitedWire wire;
  private final CellText[] cells;
  private final boolean digitsArePlain;
  private final long delimiters;
  private final long quotes;
  private final long backslashes;
  private final boolean[] special = new boolean[256];
  private final byte[] nullText;
  private final byte[] newline;
  private final boolean utf8;

  DelimitedWriter(DelimitedWire wire, List<Cell> cells) {
    this.wire = wire;
    this.cells =
        cells.stream().map(cell -> new CellText(cell.type, cell.vector)).toArray(CellText[]::new);
    this.delimiters = Words.ONES * wire.delimiter;
    this.quotes = Words.ONES * (wire.csv ? wire.quote : wire.escape);
    this.backslashes = wire.csv ? quotes : Words.ONES * '\\';
    this.nullText = wire.nullText.getBytes(UTF_8);
    this.newline = wire.newline.getBytes(UTF_8);
    this.utf8 = wire.charset().equals(UTF_8);
    IntStream.of(
            wire.delimiter,
            wire.csv ? wire.quote : wire.escape,
            wire.csv ? DelimitedWire.OFF : '\\',
            '\n',
            '\r')
        .filter(c -> c != DelimitedWire.OFF)
        .forEach(c -> special[c] = true);
    this.digitsArePlain =
        "0123456789.-".chars().noneMatch(c -> special[c]) && !wire.nullText.matches("[0-9.-]+");
  }

  @Override
  public void writeRow(int slot, ByteSink out) {
    int lineStart = out.length();
    for (CellText cell : cells) {
      if (cell.isNull(slot)) {
        out.write(nullText);
      } else if (cell.isDigits && digitsArePlain) {
        byte[] bytes = out.reserve(Digits.ROOM + 1);
        int end = cell.put(slot, bytes, out.length());
        bytes[end] = (byte) wire.delimiter;
        out.setLength(end + 1);
        continue;
      } else if (cell.asIs == null || !copyIfPlain(slot, cell.asIs, out)) {
        writeWithCare(slot, cell, out);
      }
      out.write(wire.delimiter);
    }
    // The last delimiter is one too many.
    out.setLength(Math.max(lineStart, out.length() - 1));
    out.write(newline);
    if (!utf8) {
      out.transcodeFrom(lineStart, wire.charset());
    }
  }

  /** Copies text by the word, unless something in it may need protection. */
  private boolean copyIfPlain(int slot, BytesColumnVector text, ByteSink out) {
    byte[] source = text.vector[slot];
    int start = text.start[slot];
    int length = text.length[slot];
    if (length == nullText.length
        || start + length > source.length - Long.BYTES
        || (length == 2 && source[start] == '\\')) {
      return false;
    }
    byte[] bytes = out.reserve(length + Long.BYTES);
    int at = out.length();
    for (int i = 0; i < length; i += Long.BYTES) {
      long word = Words.get(source, start + i);
      Words.put(bytes, at + i, word);
      // Line ends are among the bytes below 16.
      long suspects =
          Words.firstZero(word ^ delimiters)
              | Words.firstZero(word ^ quotes)
              | Words.firstZero(word ^ backslashes)
              | Words.firstZero(word & HIGH_HALVES);
      if (i + (Long.numberOfTrailingZeros(suspects) >>> 3) < Math.min(length, i + Long.BYTES)) {
        return false;
      }
    }
    out.setLength(at + length);
    return true;
  }

  private void writeWithCare(int slot, CellText cell, ByteSink out) {
    int start = out.length();
    cell.write(slot, out);
    if (needsProtection(out.array(), start, out.length())) {
      byte[] value = Arrays.copyOfRange(out.array(), start, out.length());
      out.setLength(start);
      if (wire.csv) {
        quote(value, out);
      } else {
        escape(value, out);
      }
    }
  }

  private boolean needsProtection(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if (special[bytes[at] & 0xff]) {
        return true;
      }
    }
    // A backslash and a dot alone on a line would end the data.
    return (end - start == 2 && bytes[start] == '\\' && bytes[start + 1] == '.')
        || (end - start == nullText.length && isNullText(bytes, start));
  }

  private boolean isNullText(byte[] bytes, int start) {
    return ByteBuffer.wrap(bytes, start, nullText.length).equals(ByteBuffer.wrap(nullText));
  }

  private void quote(byte[] value, ByteSink out) {
    out.write(wire.quote);
    int written = 0;
    for (int i = 0; i < value.length; i++) {
      if (value[i] == wire.quote || (value[i] == wire.escape && value[i] >= 0)) {
        out.write(value, written, i - written);
        out.write(escapeFor(value));
        written = i;
      }
    }
    out.write(value, written, value.length - written);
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
      // Whatever the ESCAPE, COPY takes a backslash and a dot for the end of the data.
      boolean harmless =
          next == '\\'
              && wire.escape == DelimitedWire.OFF
              && (i + 1 == value.length || value[i + 1] != '.');
      if ((special[next] && !harmless) || (spellsNull && i == 0)) {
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
