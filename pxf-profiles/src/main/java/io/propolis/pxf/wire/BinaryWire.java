package io.propolis.pxf.wire;

import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Kind;
import io.propolis.pxf.table.PgColumn;
import java.io.InputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;

/**
 * The records of {@code pxfwritable_import} and {@code pxfwritable_export}, all big-endian: length,
 * version, error flag, column count, a type for each column, a bitmap of nulls, and the values,
 * each aligned to its size. Text and bytea have a length, and text ends in a NUL that the length
 * counts.
 */
public final class BinaryWire implements Wire {
  static final int VERSION = 2;
  static final int HEADER_BYTES = 9;
  static final int RECORD_ALIGNMENT = 8;

  /** In the order of their codes on the wire. */
  enum Type {
    INT8(8),
    BOOL(1),
    FLOAT8(8),
    INT4(4),
    REAL(4),
    INT2(2),
    BYTEA(4),
    TEXT(4);

    /** The size of the value, or of its length. */
    final int alignment;

    Type(int alignment) {
      this.alignment = alignment;
    }

    static Type of(Kind kind) {
      switch (kind) {
        case BIGINT:
          return INT8;
        case BOOLEAN:
          return BOOL;
        case DOUBLE:
          return FLOAT8;
        case INT:
          return INT4;
        case FLOAT:
          return REAL;
        case SMALLINT:
          return INT2;
        case BINARY:
          return BYTEA;
        default:
          return TEXT;
      }
    }

    @SuppressWarnings("EnumOrdinal")
    byte code() {
      return (byte) ordinal();
    }
  }

  private final List<PgColumn> columns;
  private final Charset charset;

  /** Takes the database's encoding. */
  public BinaryWire(List<PgColumn> columns, Charset charset) {
    this.columns = columns;
    this.charset = charset;
  }

  @Override
  public Charset charset() {
    return charset;
  }

  @Override
  public Writer writer(List<Cell> cells) {
    return new BinaryWriter(cells, charset, false);
  }

  @Override
  public void writeError(String message, String record, ByteSink chunk) {
    Cell text = Cell.ofText(errorText(message, record));
    new BinaryWriter(Collections.singletonList(text), charset, true).writeRow(0, chunk);
  }

  @Override
  public Reader reader(InputStream in) {
    return new BinaryReader(in, columns, charset);
  }

  /** The database's message ends at a NUL, and its log has all the bytes. */
  public static String errorText(String message, String record) {
    return Excerpt.printable(message) + (record.isEmpty() ? "" : "\0record: " + record);
  }
}
