package io.propolis.avro.function;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.decode.DatumCursor;
import io.propolis.core.DataException;
import io.propolis.core.hive.WritableReader;
import io.propolis.core.hive.WritableReaders;
import io.propolis.core.hive.function.TypedValue;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Fault;
import io.propolis.core.scan.Rejection;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.table.Limits;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Projection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the datums of one schema into Hive values of one type, by the rules of tables. */
final class DatumReader {
  private final DatumInput datum;
  private final Scan scan;
  private final Batch batch;
  private final WritableReader result;

  private DatumReader(
      TypedValue target, Schema schema, DatumInput datum, Batch batch, WritableReader result) {
    this.datum = datum;
    this.batch = batch;
    this.result = result;
    scan =
        ScanRequest.of(Projection.all(target.table.row()))
            .onFailure(ScanRequest.OnFailure.REPORT)
            .inMemory(target.table, new DatumCursor(target.table, schema, datum));
  }

  /** The readers that it plans share their vectors. */
  static Function<Schema, DatumReader> planner(ColumnType type, Limits limits) {
    TypedValue target = TypedValue.inColumn(type, limits);
    DatumInput datum = new DatumInput(limits);
    Batch batch = new Batch(target.vectors, 1);
    WritableReader result = WritableReaders.of(type, true);
    return schema -> new DatumReader(target, schema, datum, batch, result);
  }

  /** Takes all that is left of the input. */
  @Nullable Object read(DatumInput in) {
    datum.reset(in.buffer(), in.position(), in.limit());
    try {
      scan.next(batch);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Rejection rejection = batch.rejection(0);
    if (rejection != null) {
      Fault fault = rejection.fault();
      throw new DataException(
          fault.reason()
              + (fault.needsUnit()
                  ? ". Read it as a number, or give its schema a logical type"
                  : ""));
    }
    return result.readNullable(batch.columns()[0], 0);
  }
}
