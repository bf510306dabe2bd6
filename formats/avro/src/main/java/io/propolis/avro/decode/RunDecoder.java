package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.FieldLocator;
import io.propolis.avro.datum.Located;
import io.propolis.avro.schema.Schemas;
import io.propolis.core.scan.Faults;
import io.propolis.core.type.Column;
import io.propolis.core.value.ValueSink;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a run of flat records in two passes: the first finds their values, and the second stores
 * them a column at a time, which saves a call for each. A run ends before a record that is odd or
 * has a fault, and {@link RecordDecoder} takes that one.
 */
final class RunDecoder {
  /** Few enough for the records to stay in the cache between the passes. */
  private static final int MAX_RECORDS = 128;

  private static final class Field {
    final int index;
    final ValueDecoder decoder;
    final @Nullable ColumnLoop loop;

    /** For a field that the file lacks, these stay zero. */
    final Located values = new Located(MAX_RECORDS);

    Field(FieldDecoder field, ValueSink sink) {
      index = field.target.index();
      decoder = field.decoder;
      loop =
          field.source == null
              ? null
              : ColumnLoops.of(Schemas.withoutNull(field.source.schema()), sink);
    }
  }

  private final Field[] fields;
  private final FieldLocator locator;
  private final Faults faults;
  private final int[] bounds = new int[MAX_RECORDS + 1];

  /** What follows a fault is decoded in vain, so runs are short where faults are many. */
  private int length = MAX_RECORDS;

  private RunDecoder(Field[] fields, FieldLocator locator, Faults faults) {
    this.fields = fields;
    this.locator = locator;
    this.faults = faults;
  }

  /**
   * Takes a flat record. Gives null unless the columns are scalars too, no two take one field, and
   * enough of them have a loop to repay the first pass.
   */
  static @Nullable RunDecoder of(
      Schema file, List<FieldDecoder> read, Function<Column, ValueSink> sinks, Faults faults) {
    if (read.stream().anyMatch(field -> field.target.kind().isNested())) {
      return null;
    }
    Field[] fields = new Field[read.size()];
    Map<Integer, Located> wanted = new HashMap<>();
    for (int i = 0; i < fields.length; i++) {
      FieldDecoder field = read.get(i);
      fields[i] = new Field(field, sinks.apply(field.target));
      if (field.source != null && wanted.put(field.source.pos(), fields[i].values) != null) {
        return null;
      }
    }
    return 2 * Arrays.stream(fields).filter(field -> field.loop != null).count() >= wanted.size()
        ? new RunDecoder(fields, new FieldLocator(file, wanted), faults)
        : null;
  }

  /**
   * Takes up to {@code count} records into the slots from {@code first}, and gives their number.
   */
  int decode(DatumInput in, ColumnVector[] columns, int first, int count) {
    int taken = 0;
    boolean whole = true;
    while (whole && taken < count) {
      int wanted = Math.min(length, count - taken);
      int sound = decodeRun(in, columns, first + taken, wanted);
      taken += sound;
      whole = sound == wanted;
    }
    return taken;
  }

  private int decodeRun(DatumInput in, ColumnVector[] columns, int first, int wanted) {
    int located = locator.locate(in, bounds, wanted);
    int sound = located;
    for (int i = 0; i < fields.length && sound > 0; i++) {
      sound = decodeColumn(fields[i], in, columns[fields[i].index], first, sound);
    }
    length = Math.min(MAX_RECORDS, 1 + 2 * (sound < located ? sound : length));
    in.seek(bounds[sound]);
    return sound;
  }

  /** Gives the number of values before the first fault. */
  private int decodeColumn(Field field, DatumInput in, ColumnVector vector, int first, int count) {
    int[] starts = field.values.starts;
    Arrays.fill(vector.isNull, first, first + count, false);
    int next = 0;
    for (; next < count; next++) {
      if (field.loop != null) {
        next = field.loop.store(in.buffer(), field.values, next, count, vector, first);
      }
      if (next == count
          || (starts[next] != Located.NULL
              && !decodeOne(field, in, starts[next], vector, first + next))) {
        break;
      }
    }
    markNulls(starts, next, vector, first);
    return next;
  }

  /** Says whether the value has no fault. */
  private boolean decodeOne(Field field, DatumInput in, int start, ColumnVector vector, int row) {
    in.seek(start);
    field.decoder.decodePresent(in, vector, row);
    boolean sound = faults.isEmpty();
    faults.clear();
    return sound;
  }

  private static void markNulls(int[] starts, int count, ColumnVector vector, int first) {
    int signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= starts[i];
    }
    if (signs < 0) {
      vector.noNulls = false;
      for (int i = 0; i < count; i++) {
        vector.isNull[first + i] |= starts[i] >>> 31 != 0;
      }
    }
  }
}
