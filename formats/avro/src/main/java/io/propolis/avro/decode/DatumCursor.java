package io.propolis.avro.decode;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumToJson;
import io.propolis.avro.datum.JsonFlavor;
import io.propolis.avro.resolve.Resolver;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.scan.BaseCursor;
import io.propolis.core.table.Table;
import io.propolis.core.type.Projection;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Gives a datum in memory as the one value of a row, each time that it is asked for a row. */
public final class DatumCursor extends BaseCursor {
  private final Table table;
  private final Schema schema;
  private final DatumInput in;
  private @Nullable DatumDecoder decoder;
  private int start;

  /** Takes a table of one column. The caller points the input at each datum in turn. */
  public DatumCursor(Table table, Schema schema, DatumInput in) {
    super(table.limits());
    this.table = table;
    this.schema = schema;
    this.in = in;
  }

  @Override
  public Plan plan(Projection projection) {
    DatumDecoder planned =
        new DecoderPlanner(table, projection, WriterClock.ISO, faults, memory)
            .of(Resolver.toColumn(schema, null, table.row().child(0), table.keys()));
    return () -> decoder = planned;
  }

  @Override
  public boolean next(ColumnVector[] columns, int row) {
    start = in.position();
    decodeAgain(columns, row);
    return true;
  }

  @Override
  public void decodeAgain(ColumnVector[] columns, int row) {
    faults.clear();
    in.seek(start);
    requireNonNull(decoder).decode(in, columns[0], row);
    in.requireEnd();
  }

  @Override
  public String recordText() {
    in.seek(start);
    return new DatumToJson(schema, JsonFlavor.PLAIN, WriterClock.ISO).print(in).text();
  }

  @Override
  public String locate(int position) {
    return "the value";
  }

  @Override
  public void close() {}
}
