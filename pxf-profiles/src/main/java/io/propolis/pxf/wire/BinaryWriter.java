package io.propolis.pxf.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.text.ByteSink;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.pxf.read.Cell;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Writes the records that {@link BinaryWire} describes. Every chunk is whole records, and so stays
 * aligned.
 */
final class BinaryWriter implements Wire.Writer {
  private final byte[] header;
  private final int bitmapOffset;
  private final BinaryWire.Type[] types;
  private final ColumnVector[] vectors;
  private final PgText[] texts;
  private final @Nullable Charset otherCharset;

  BinaryWriter(List<Cell> cells, Charset charset, boolean error) {
    types =
        cells.stream()
            .map(cell -> BinaryWire.Type.of(cell.type.kind()))
            .toArray(BinaryWire.Type[]::new);
    vectors = cells.stream().map(cell -> cell.vector).toArray(ColumnVector[]::new);
    texts =
        cells.stream()
            .map(
                cell ->
                    PgText.of(
                        cell.type.kind() == Kind.BINARY ? ColumnType.of(Kind.STRING) : cell.type))
            .toArray(PgText[]::new);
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
  public void writeRow(ByteSink out) {
    int start = out.length();
    out.write(header);
    for (int i = 0; i < types.length; i++) {
      if (vectors[i].isNull[0]) {
        out.array()[start + bitmapOffset + (i >> 3)] |= (byte) (0x80 >> (i & 7));
      } else {
        writeValue(i, out);
      }
    }
    align(BinaryWire.RECORD_ALIGNMENT, out);
    putInt(out.length() - start, out.array(), start);
  }

  private void writeValue(int column, ByteSink out) {
    BinaryWire.Type type = types[column];
    ColumnVector vector = vectors[column];
    align(type.alignment, out);
    if (type == BinaryWire.Type.TEXT || type == BinaryWire.Type.BYTEA) {
      int lengthAt = out.length();
      out.setLength(lengthAt + Integer.BYTES);
      texts[column].write(vector, 0, out);
      if (type == BinaryWire.Type.TEXT) {
        if (otherCharset != null) {
          out.transcodeFrom(lengthAt + Integer.BYTES, otherCharset);
        }
        out.write(0);
      }
      putInt(out.length() - lengthAt - Integer.BYTES, out.array(), lengthAt);
      return;
    }
    long bits =
        type == BinaryWire.Type.FLOAT8
            ? Double.doubleToRawLongBits(((DoubleColumnVector) vector).vector[0])
            : type == BinaryWire.Type.REAL
                ? Float.floatToRawIntBits((float) ((DoubleColumnVector) vector).vector[0])
                : ((LongColumnVector) vector).vector[0];
    long leading = bits << (Long.SIZE - Byte.SIZE * type.alignment);
    putInt((int) (leading >> Integer.SIZE), out.array(), out.length());
    putInt((int) leading, out.array(), out.length() + Integer.BYTES);
    out.setLength(out.length() + type.alignment);
  }

  /** Also makes room for one value of fixed size. */
  private static void align(int size, ByteSink out) {
    byte[] bytes = out.reserve(2 * Long.BYTES);
    int at = out.length();
    // Clearing the most that it can take is quicker than a loop whose length varies.
    putInt(0, bytes, at);
    putInt(0, bytes, at + Integer.BYTES);
    out.setLength((at + size - 1) & -size);
  }

  private static void putInt(int value, byte[] bytes, int at) {
    bytes[at] = (byte) (value >> 24);
    bytes[at + 1] = (byte) (value >> 16);
    bytes[at + 2] = (byte) (value >> 8);
    bytes[at + 3] = (byte) value;
  }
}
