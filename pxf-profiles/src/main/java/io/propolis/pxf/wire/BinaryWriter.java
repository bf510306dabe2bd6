package io.propolis.pxf.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Digits;
import io.propolis.core.text.Words;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Writes the records that {@link BinaryWire} describes. Every chunk is whole records, and so stays
 * aligned.
 */
final class BinaryWriter implements Wire.Writer {
  /** For padding, a length, digits and a NUL. */
  private static final int CELL_ROOM = 2 * Long.BYTES + Digits.ROOM;

  private final byte[] header;
  private final int bitmapOffset;
  private final BinaryWire.Type[] types;
  private final CellText[] cells;
  private final @Nullable Charset otherCharset;

  BinaryWriter(List<Cell> cells, Charset charset, boolean error) {
    types =
        cells.stream()
            .map(cell -> BinaryWire.Type.of(cell.type.kind()))
            .toArray(BinaryWire.Type[]::new);
    this.cells =
        cells.stream()
            .map(
                cell ->
                    new CellText(
                        cell.type.kind() == Kind.BINARY ? ColumnType.of(Kind.STRING) : cell.type,
                        cell.vector))
            .toArray(CellText[]::new);
    otherCharset = charset.equals(UTF_8) ? null : charset;
    bitmapOffset = BinaryWire.HEADER_BYTES + types.length;
    ByteBuffer fixed =
        ByteBuffer.allocate(bitmapOffset + (types.length + 7) / 8)
            .putInt(0)
            .putShort((short) BinaryWire.VERSION)
            .put((byte) (error ? 1 : 0))
            .putShort((short) types.length);
    Arrays.stream(types).forEach(type -> fixed.put(type.code()));
    header = fixed.array();
  }

  @Override
  public void writeRow(int slot, ByteSink out) {
    int start = out.length();
    out.write(header);
    for (int i = 0; i < cells.length; i++) {
      CellText cell = cells[i];
      BinaryWire.Type type = types[i];
      if (cell.isNull(slot)) {
        out.array()[start + bitmapOffset + (i >> 3)] |= (byte) (0x80 >> (i & 7));
      } else if (type != BinaryWire.Type.TEXT && type != BinaryWire.Type.BYTEA) {
        writeNumber(slot, type, cell.vector, out);
      } else if (cell.isDigits) {
        writeDigits(slot, cell, out);
      } else {
        writeBytes(slot, cell, type == BinaryWire.Type.TEXT, out);
      }
    }
    out.setLength(align(BinaryWire.RECORD_ALIGNMENT, out.reserve(Long.BYTES), out.length()));
    putInt(out.length() - start, out.array(), start);
  }

  private static void writeNumber(
      int slot, BinaryWire.Type type, ColumnVector vector, ByteSink out) {
    long bits =
        type == BinaryWire.Type.FLOAT8
            ? Double.doubleToRawLongBits(((DoubleColumnVector) vector).vector[slot])
            : type == BinaryWire.Type.REAL
                ? Float.floatToRawIntBits((float) ((DoubleColumnVector) vector).vector[slot])
                : ((LongColumnVector) vector).vector[slot];
    byte[] bytes = out.reserve(CELL_ROOM);
    int at = align(type.alignment, bytes, out.length());
    Words.put(bytes, at, Long.reverseBytes(bits << (Long.SIZE - Byte.SIZE * type.alignment)));
    out.setLength(at + type.alignment);
  }

  /** Every encoding that a database can have spells digits as ASCII does. */
  private static void writeDigits(int slot, CellText cell, ByteSink out) {
    byte[] bytes = out.reserve(CELL_ROOM);
    int start = align(Integer.BYTES, bytes, out.length()) + Integer.BYTES;
    int end = cell.put(slot, bytes, start);
    bytes[end++] = 0;
    // The padding has cleared the rest of the length.
    bytes[start - 1] = (byte) (end - start);
    out.setLength(end);
  }

  private void writeBytes(int slot, CellText cell, boolean text, ByteSink out) {
    int start = align(Integer.BYTES, out.reserve(CELL_ROOM), out.length()) + Integer.BYTES;
    out.setLength(start);
    BytesColumnVector asIs = cell.asIs;
    if (asIs != null) {
      out.write(asIs.vector[slot], asIs.start[slot], asIs.length[slot]);
    } else {
      cell.write(slot, out);
    }
    if (text) {
      if (otherCharset != null) {
        out.transcodeFrom(start, otherCharset);
      }
      out.write(0);
    }
    putInt(out.length() - start, out.array(), start - Integer.BYTES);
  }

  /** Clears a whole word, which is quicker than a loop whose length varies. */
  private static int align(int size, byte[] bytes, int at) {
    Words.put(bytes, at, 0);
    return (at + size - 1) & -size;
  }

  private static void putInt(int value, byte[] bytes, int at) {
    bytes[at] = (byte) (value >> 24);
    bytes[at + 1] = (byte) (value >> 16);
    bytes[at + 2] = (byte) (value >> 8);
    bytes[at + 3] = (byte) value;
  }
}
