package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.PlainJson;
import io.propolis.core.path.KeyMatch;
import io.propolis.core.scan.Faults;
import io.propolis.core.table.Audit;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** Reads an object's members into the fields that take their keys, and skips the rest. */
final class StructDecoder extends ContainerDecoder {
  private static final int MANY_MISSING = 32;

  private final KeyTable keys;
  private final @Nullable JsonDecoder[] decoders;
  private final int[] byPosition;
  private final int[] readFields;
  private final int[] scalarFields;
  private final int[] nestedFields;
  private final BitSet nonAsciiFields;
  private final boolean refusesUnknownKeys;
  private final @Nullable Audit audit;

  /**
   * For each field, the stamp of the object in which it was last seen, plus the rank of that key.
   */
  private final long[] seen;

  private long stamp;
  private int filled;
  private int faultsBefore;
  private int unreadableKeyStart;
  private int unreadableKeyEnd;

  /** A field that is not read has no decoder. */
  StructDecoder(
      Column column,
      Faults faults,
      KeyTable keys,
      @Nullable JsonDecoder[] decoders,
      int[] byPosition,
      BitSet nonAsciiFields,
      boolean refusesUnknownKeys,
      @Nullable Audit audit) {
    super(column, faults, '{');
    this.audit = audit;
    this.keys = keys;
    this.decoders = decoders;
    this.byPosition = byPosition;
    this.readFields =
        IntStream.range(0, decoders.length).filter(field -> decoders[field] != null).toArray();
    this.scalarFields =
        Arrays.stream(readFields).filter(field -> !column.child(field).kind().isNested()).toArray();
    this.nestedFields =
        Arrays.stream(readFields).filter(field -> column.child(field).kind().isNested()).toArray();
    this.nonAsciiFields = nonAsciiFields;
    this.refusesUnknownKeys = refusesUnknownKeys;
    this.seen = new long[decoders.length];
  }

  @Override
  void decodeContainer(JsonScanner in, ColumnVector vector, int row) {
    decodeMembers(in, ((StructColumnVector) vector).fields, row, false);
    vector.isNull[row] = false;
  }

  /** {@code nulled} says that the scalar fields' slots hold NULL already. */
  void decodeMembers(JsonScanner in, ColumnVector[] vectors, int row, boolean nulled) {
    startObject();
    byte[] plain = in.plain();
    Key key = keys.start;
    for (int at = in.firstChild('}'); at != JsonScanner.CLOSED; at = in.nextChild(at, '}')) {
      key = keys.readAt(in, at, key);
      at = decodeValue(in, key, PlainJson.afterMark(plain, in.position() - 1), vectors, row);
      // The members that come as they did last time.
      while (key.next.leadIsAt(plain, at)) {
        key = key.next;
        at += key.leadLength;
        int end = key.unread ? PlainJson.afterScalar(plain, at) : PlainJson.NOT_PLAIN;
        at = end != PlainJson.NOT_PLAIN ? end : decodeValue(in, key, at, vectors, row);
      }
    }
    nullMissing(in, vectors, row, nulled);
  }

  /** Gives the value's end. */
  private int decodeValue(JsonScanner in, Key key, int at, ColumnVector[] vectors, int row) {
    int field = key.field;
    JsonDecoder decoder = field < 0 ? null : decoders[field];
    if (decoder != null && seen[field] < stamp) {
      seen[field] = stamp + key.match.rank;
      filled++;
      return decoder.decodeAt(in, in.plain(), at, vectors[field], row);
    }
    if (decoder == null && (field >= 0 || (key.match == KeyMatch.UNKNOWN && !refusesUnknownKeys))) {
      key.unread = true;
      return in.afterValue(at);
    }
    in.seek(at);
    decodeIrregular(in, key, vectors, row);
    return in.position();
  }

  /** Whether the last object lacked so many fields that {@link #nullFrom} would pay. */
  boolean isSparse() {
    return scalarFields.length - filled >= MANY_MISSING;
  }

  /** Nulls the scalar fields in all slots from one on, a column at a time. */
  void nullFrom(ColumnVector[] vectors, int row) {
    for (int field : scalarFields) {
      Arrays.fill(vectors[field].isNull, row, vectors[field].isNull.length, true);
      vectors[field].noNulls = false;
    }
  }

  @Override
  void decodeOther(JsonScanner in, ColumnVector vector, int row) {
    if (in.peek() != '[') {
      super.decodeOther(in, vector, row);
    } else if (decodeByPosition(in, false, ((StructColumnVector) vector).fields, row)) {
      vector.isNull[row] = false;
    } else {
      Vectors.discard(vector, row);
    }
  }

  /**
   * Takes an array whose elements go to the fields in turn. Gives false, with a fault noted, if it
   * is no such array. {@code othersTaken} says that paths read from it too.
   */
  boolean decodeByPosition(JsonScanner in, boolean othersTaken, ColumnVector[] vectors, int row) {
    startObject();
    int start = in.position();
    int count = 0;
    boolean listOfObjects = false;
    for (boolean more = in.open(']'); more; more = in.more(']'), count++) {
      int field = count < byPosition.length ? byPosition[count] : -1;
      JsonDecoder decoder = field < 0 ? null : decoders[field];
      listOfObjects |=
          count == 0 && field >= 0 && in.peek() == '{' && !takesObjects(column.child(field).kind());
      if (decoder == null) {
        in.skipValue();
      } else {
        seen[field] = stamp;
        filled++;
        if (audit != null) {
          audit.filled(decoder.column);
        }
        decoder.decode(in, vectors[field], row);
      }
    }
    nullMissing(in, vectors, row, false);
    if (othersTaken || (count <= byPosition.length && !listOfObjects)) {
      return true;
    }
    faults.truncate(faultsBefore);
    String parts = column.parent() == null ? "columns" : "fields";
    faults.invalid(
        column,
        in.placeOf(start),
        "an array of " + count + (count == 1 ? " value" : " values"),
        listOfObjects
            ? "starts with an object, and so is a list and not " + parts + " by position"
            : "has more than there are "
                + parts
                + " ("
                + byPosition.length
                + ") to take them by position");
    return false;
  }

  /** Text takes an object too, but would hide that a list of records is being read as one. */
  private static boolean takesObjects(Kind kind) {
    return kind.isNested() || kind == Kind.JSON;
  }

  private void startObject() {
    stamp += KeyMatch.RANKS;
    filled = 0;
    unreadableKeyEnd = 0;
    faultsBefore = faults.size();
  }

  /** Takes the value of a key that is unknown, repeated, or wanted by several fields. */
  private void decodeIrregular(JsonScanner in, Key key, ColumnVector[] vectors, int row) {
    KeyMatch match = key.match;
    int start = in.position();
    for (int field : match.fields) {
      JsonDecoder decoder = decoders[field];
      if (decoder == null || seen[field] > stamp + match.rank) {
        continue;
      }
      if (seen[field] >= stamp) {
        Vectors.rewind(vectors[field], row);
        faults.forget(decoder.column, faultsBefore);
      } else {
        filled++;
      }
      seen[field] = stamp + match.rank;
      in.seek(start);
      decoder.decode(in, vectors[field], row);
    }
    if (in.position() == start) {
      in.skipValue();
    }
    if (!match.isTaken()) {
      noteUnknown(in, key, start);
    }
  }

  private void noteUnknown(JsonScanner in, Key key, int valueStart) {
    int end = valueStart;
    while (in.buffer()[end - 1] != '"') {
      end--;
    }
    int start = end - key.length;
    if (key.match == KeyMatch.NOT_TEXT) {
      unreadableKeyStart = start;
      unreadableKeyEnd = end;
    }
    if (refusesUnknownKeys) {
      faults.invalid(
          column,
          in.placeOf(start),
          "the key " + Excerpt.of(in.buffer(), start, end - start),
          "belongs to no column or field, and text.ignore.extra.fields is false");
    }
  }

  private void nullMissing(JsonScanner in, ColumnVector[] vectors, int row, boolean nulled) {
    if (filled == readFields.length) {
      return;
    }
    if (!nulled) {
      nullMissingScalars(vectors, row);
    }
    for (int field : nestedFields) {
      if (seen[field] < stamp) {
        Vectors.setNull(vectors[field], row);
      }
    }
    if (unreadableKeyEnd > 0) {
      blameUnreadableKey(in);
    }
  }

  /** With no branch, as it cannot be foreseen which fields an object has. */
  private void nullMissingScalars(ColumnVector[] vectors, int row) {
    for (int field : scalarFields) {
      ColumnVector vector = vectors[field];
      boolean missing = (seen[field] - stamp) >>> 63 != 0;
      vector.isNull[row] |= missing;
      vector.noNulls &= !missing;
    }
  }

  /** The key may well be a missing field's, in another charset. */
  private void blameUnreadableKey(JsonScanner in) {
    for (int field : readFields) {
      if (seen[field] < stamp && nonAsciiFields.get(field)) {
        faults.invalid(
            column.child(field),
            in.placeOf(unreadableKeyStart),
            "the key "
                + Excerpt.of(
                    in.buffer(), unreadableKeyStart, unreadableKeyEnd - unreadableKeyStart),
            NOT_TEXT);
      }
    }
  }
}
