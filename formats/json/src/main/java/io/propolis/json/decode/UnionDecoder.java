package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Faults;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Reads {@code {"1":value}} into the branch with that tag. Any other value goes to the first branch
 * of its own kind that takes all of it, or else to the first branch that it fits.
 */
final class UnionDecoder extends JsonDecoder {
  private final JsonDecoder[] strictBranches;
  private final JsonDecoder[] branches;

  /**
   * The strict decoders refuse unknown keys, so that an object finds the struct that is meant for
   * it.
   */
  UnionDecoder(Column column, Faults faults, JsonDecoder[] strictBranches, JsonDecoder[] branches) {
    super(column, faults);
    this.strictBranches = strictBranches;
    this.branches = branches;
  }

  @Override
  void decodeAnyKind(JsonScanner in, ColumnVector vector, int row) {
    byte first = in.peek();
    int start = in.position();
    in.skipValue();
    int end = in.position();
    if (first == 'n') {
      Vectors.setNull(vector, row);
      return;
    }
    boolean fits = first == '{' && tryTagged(in, start, vector, row);
    for (int tag = 0; !fits && tag < branches.length; tag++) {
      fits =
          isOwnKind(first, column.child(tag).kind())
              && tryBranch(strictBranches, tag, in, start, vector, row);
    }
    for (int tag = 0; !fits && tag < branches.length; tag++) {
      fits = tryBranch(branches, tag, in, start, vector, row);
    }
    in.seek(end);
    if (!fits) {
      invalid(in, start, vector, row);
    }
  }

  private boolean tryTagged(JsonScanner in, int start, ColumnVector vector, int row) {
    in.seek(start + 1);
    String key = in.peek() == '"' ? in.readKey() : null;
    for (int tag = 0; tag < branches.length; tag++) {
      if (Integer.toString(tag).equals(key)) {
        in.expect(':');
        int value = in.position();
        in.skipValue();
        return in.peek() == '}' && tryBranch(branches, tag, in, value, vector, row);
      }
    }
    return false;
  }

  private boolean tryBranch(
      JsonDecoder[] decoders, int tag, JsonScanner in, int start, ColumnVector vector, int row) {
    int mark = faults.size();
    long before = faults.total();
    in.seek(start);
    decoders[tag].decode(in, Vectors.selectBranch(vector, row, tag), row);
    // A number that only lacks its unit must not slip into another branch.
    if (faults.total() == before || faults.onlyNeedUnits(mark)) {
      return true;
    }
    faults.truncate(mark);
    Vectors.rewind(vector, row);
    return false;
  }

  private static boolean isOwnKind(byte first, Kind kind) {
    switch (first) {
      case '{':
        return kind == Kind.STRUCT || kind == Kind.MAP;
      case '[':
        return kind == Kind.ARRAY;
      case '"':
        return kind.isText() || kind.isTime();
      case 't':
      case 'T':
      case 'f':
      case 'F':
        return kind == Kind.BOOLEAN;
      default:
        return kind.isNumber();
    }
  }
}
