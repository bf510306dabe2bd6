package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Faults;
import io.propolis.core.type.Column;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** What arrays, maps and structs share: null, the empty string, and a string that spells JSON. */
abstract class ContainerDecoder extends JsonDecoder {
  private final char opener;

  ContainerDecoder(Column column, Faults faults, char opener) {
    super(column, faults);
    this.opener = opener;
  }

  /** Takes the value whose opening bracket the scanner is at. */
  abstract void decodeContainer(JsonScanner in, ColumnVector vector, int row);

  @Override
  final int decodeAt(JsonScanner in, byte[] plain, int at, ColumnVector vector, int row) {
    if (plain[at] != opener) {
      return handOver(in, plain, at, vector, row);
    }
    in.seek(at);
    decodeContainer(in, vector, row);
    return in.position();
  }

  @Override
  final void decodeAnyKind(JsonScanner in, ColumnVector vector, int row) {
    byte first = in.peek();
    if (first == opener) {
      decodeContainer(in, vector, row);
    } else if (first == 'n') {
      in.skipValue();
      Vectors.setNull(vector, row);
    } else if (first != '"' || !decodeString(in, vector, row)) {
      decodeOther(in, vector, row);
    }
  }

  private boolean decodeString(JsonScanner in, ColumnVector vector, int row) {
    int start = in.position();
    in.scanString();
    if (in.textLength() == 0) {
      Vectors.setNull(vector, row);
      return true;
    }
    JsonScanner spelled = in.embedded();
    if (spelled != null && (opener == '{' || spelled.peek() == opener)) {
      decode(spelled, vector, row);
      return true;
    }
    in.seek(start);
    return false;
  }

  /** Takes a value of another kind than the column's. */
  void decodeOther(JsonScanner in, ColumnVector vector, int row) {
    int start = in.position();
    in.skipValue();
    invalid(in, start, vector, row);
  }
}
