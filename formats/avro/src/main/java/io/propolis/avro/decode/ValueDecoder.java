package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Decodes a value that may be optional. The {@link ShortCuts} extend it for the commonest pairs of
 * file type and column, so that such a value takes one call.
 */
class ValueDecoder implements DatumDecoder {
  static final int REQUIRED = -1;
  static final int UNUSUAL = -1;

  private final int nullBranch;
  private final byte valueTag;
  private final DatumDecoder general;

  /** The general decoder takes the value when it is not null, after the index of its branch. */
  ValueDecoder(int nullBranch, DatumDecoder general) {
    this.nullBranch = nullBranch;
    this.valueTag = (byte) (2 - 2 * nullBranch);
    this.general = general;
  }

  /** For a subclass that falls back on the given decoder. */
  ValueDecoder(ValueDecoder plain) {
    this(plain.nullBranch, plain.general);
  }

  @Override
  public void decode(DatumInput in, ColumnVector vector, int row) {
    if (nullBranch != REQUIRED && in.readIndex(2) == nullBranch) {
      Vectors.setNull(vector, row);
    } else {
      general.decode(in, vector, row);
    }
  }

  /** Takes a value that is not null, after the index of its branch. */
  final void decodePresent(DatumInput in, ColumnVector vector, int row) {
    general.decode(in, vector, row);
  }

  /** Where the value starts, if it is not null and has a word to read. Else {@link #UNUSUAL}. */
  final int usualStart(DatumInput in) {
    int at = in.position();
    if (at >= in.limit() - Long.BYTES) {
      return UNUSUAL;
    }
    return nullBranch == REQUIRED ? at : in.buffer()[at] == valueTag ? at + 1 : UNUSUAL;
  }
}
