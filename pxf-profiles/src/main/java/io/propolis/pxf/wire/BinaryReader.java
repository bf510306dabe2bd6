package io.propolis.pxf.wire;

import io.propolis.core.DataException;
import io.propolis.pxf.table.PgColumn;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the records that {@link BinaryWire} describes. */
final class BinaryReader implements Wire.Reader {
  private final DataInputStream in;
  private final BinaryWire.Type[] types;
  private final CharsetDecoder decoder;
  private byte[] record = new byte[1 << 10];

  BinaryReader(InputStream in, List<PgColumn> columns, Charset charset) {
    this.in = new DataInputStream(new BufferedInputStream(in));
    this.types =
        columns.stream()
            .map(column -> BinaryWire.Type.of(column.type().kind()))
            .toArray(BinaryWire.Type[]::new);
    this.decoder = charset.newDecoder();
  }

  @Override
  public @Nullable Object @Nullable [] next() throws IOException {
    int first = in.read();
    if (first < 0) {
      return null;
    }
    int length = first << 24 | in.readUnsignedByte() << 16 | in.readUnsignedShort();
    if (length < BinaryWire.HEADER_BYTES) {
      throw notARecord();
    }
    // The buffer grows only as bytes arrive, whatever the length claims.
    for (int filled = Integer.BYTES; filled < length; filled = Math.min(length, record.length)) {
      if (filled == record.length) {
        record = Arrays.copyOf(record, (int) Math.min(length, 2L * filled));
      }
      in.readFully(record, filled, Math.min(length, record.length) - filled);
    }
    try {
      return parse(ByteBuffer.wrap(record, Integer.BYTES, length - Integer.BYTES));
    } catch (BufferUnderflowException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw notARecord();
    }
  }

  private @Nullable Object[] parse(ByteBuffer bytes) throws IOException {
    if (bytes.getShort() != BinaryWire.VERSION
        || bytes.get() != 0
        || bytes.getShort() != types.length) {
      throw notARecord();
    }
    for (BinaryWire.Type type : types) {
      if (bytes.get() != type.code()) {
        throw notARecord();
      }
    }
    int bitmap = bytes.position();
    bytes.position(bitmap + (types.length + 7) / 8);
    @Nullable Object[] values = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      if ((record[bitmap + (i >> 3)] & (0x80 >> (i & 7))) == 0) {
        bytes.position((bytes.position() + types[i].alignment - 1) & -types[i].alignment);
        values[i] = value(types[i], bytes);
      }
    }
    return values;
  }

  private Object value(BinaryWire.Type type, ByteBuffer bytes) throws IOException {
    switch (type) {
      case BOOL:
        return bytes.get() != 0;
      case INT2:
        return (long) bytes.getShort();
      case INT4:
        return (long) bytes.getInt();
      case INT8:
        return bytes.getLong();
      case REAL:
        return (double) bytes.getFloat();
      case FLOAT8:
        return bytes.getDouble();
      default:
        int length = bytes.getInt();
        int start = bytes.position();
        bytes.position(start + length);
        return type == BinaryWire.Type.BYTEA
            ? Arrays.copyOfRange(record, start, start + length)
            : decoder.decode(ByteBuffer.wrap(record, start, length - 1)).toString();
    }
  }

  private static DataException notARecord() {
    return new DataException(
        "The database sent something that is not a pxfwritable_export record of the table's"
            + " columns");
  }
}
