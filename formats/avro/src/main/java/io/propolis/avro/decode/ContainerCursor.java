package io.propolis.avro.decode;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.container.ContainerHeader;
import io.propolis.avro.container.ContainerReader;
import io.propolis.avro.container.ContainerRecords;
import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumToJson;
import io.propolis.avro.datum.FieldLocator;
import io.propolis.avro.datum.JsonFlavor;
import io.propolis.avro.datum.Skipper;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.DataException;
import io.propolis.core.scan.Faults;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.table.Table;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import java.io.IOException;
import java.time.DateTimeException;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Reads the records of a container file's split. Damage fails the query, whatever the policies. */
public final class ContainerCursor implements RecordCursor {
  private final String name;
  private final Table table;
  private final @Nullable Schema tableSchema;
  private final ContainerReader reader;
  private final Schema schema;
  private final WriterClock clock;
  private final DatumInput in;
  private final ContainerRecords records;
  private final Faults faults = new Faults();
  private final StructColumnVector record = new StructColumnVector(VectorizedRowBatch.DEFAULT_SIZE);
  private @Nullable DatumDecoder decoder;
  private @Nullable RunDecoder runs;

  /** Kept until the first run is asked for, which readers of single rows never do. */
  private @Nullable DecoderPlanner runPlanner;

  private @Nullable DatumToJson printer;
  private int recordStart;

  /** Takes over the reader. */
  public ContainerCursor(
      String name,
      ContainerReader reader,
      Schema schema,
      Table table,
      @Nullable Schema tableSchema,
      WriterClock defaultClock) {
    this.name = name;
    this.table = table;
    this.tableSchema = tableSchema;
    this.reader = reader;
    this.schema = schema;
    this.clock = clockOf(reader.header(), defaultClock);
    this.in = new DatumInput(table.limits());
    this.records = new ContainerRecords(reader, schema, in);
    if (!holdsRecords() && table.row().children().size() != 1) {
      throw new DatumException(
          "the file holds values of type "
              + Excerpt.of(schema.getName())
              + " and not records, so it needs a table of one column");
    }
  }

  private static WriterClock clockOf(ContainerHeader header, WriterClock defaultClock) {
    try {
      return defaultClock.forFile(header.metadata());
    } catch (DateTimeException e) {
      throw new DatumException(
          "this JVM does not know the writer's time zone: "
              + Excerpt.printable(String.valueOf(e.getMessage())));
    }
  }

  private boolean holdsRecords() {
    return Schemas.valueBranches(schema).stream()
        .allMatch(branch -> branch.getType() == Schema.Type.RECORD);
  }

  @Override
  public void project(Projection projection) {
    DecoderPlanner planner = new DecoderPlanner(table, projection, clock, faults);
    runs = null;
    runPlanner = FieldLocator.isFlat(schema) ? planner : null;
    Column only = table.row().child(0);
    if (holdsRecords()) {
      decoder = planner.plan(schema, tableSchema, table.row());
    } else if (projection.reads(only)) {
      DatumDecoder value = planner.plan(schema, null, only);
      decoder =
          (input, vector, row) -> value.decode(input, ((StructColumnVector) vector).fields[0], row);
    } else {
      Skipper skipper = new Skipper.Planner().of(schema);
      decoder = (input, vector, row) -> skipper.skip(input);
    }
  }

  @Override
  public boolean next(ColumnVector[] columns, int row) throws IOException {
    try {
      if (!records.next(row == 0)) {
        return false;
      }
      recordStart = in.position();
      decode(columns, row);
      records.taken(1);
      return true;
    } catch (DatumException e) {
      throw failure(e);
    }
  }

  @Override
  public int nextRun(ColumnVector[] columns, int row, int end) {
    if (runPlanner != null) {
      runs = runPlanner.planRuns(schema, tableSchema);
      runPlanner = null;
    }
    if (runs == null) {
      return row;
    }
    try {
      int count = runs.decode(in, columns, row, (int) Math.min(end - row, records.remaining()));
      records.taken(count);
      return row + count;
    } catch (DatumException e) {
      throw failure(e);
    }
  }

  @Override
  public void decodeAgain(ColumnVector[] columns, int row) {
    in.seek(recordStart);
    try {
      decode(columns, row);
    } catch (DatumException e) {
      throw failure(e);
    }
  }

  private void decode(ColumnVector[] columns, int row) {
    faults.clear();
    record.fields = columns;
    requireNonNull(decoder).decode(in, record, row);
  }

  private DataException failure(DatumException cause) {
    return new DataException(name + ", byte " + reader.blockOffset() + ": " + cause.problem());
  }

  @Override
  public int recordPosition() {
    return recordStart;
  }

  @Override
  public Faults faults() {
    return faults;
  }

  @Override
  public String recordText() {
    if (printer == null) {
      printer = new DatumToJson(schema, JsonFlavor.PLAIN, clock.forText());
    }
    in.seek(recordStart);
    try {
      return printer.print(in).text();
    } catch (DatumException e) {
      throw failure(e);
    }
  }

  @Override
  public String locate(int position) {
    return name + ", byte " + records.fileOffsetOf(position);
  }

  @Override
  public long fileOffset() {
    return reader.blockOffset();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
