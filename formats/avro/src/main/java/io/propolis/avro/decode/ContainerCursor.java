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
import io.propolis.avro.resolve.Resolver;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.DataException;
import io.propolis.core.scan.BaseCursor;
import io.propolis.core.table.Audit;
import io.propolis.core.table.Table;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Projection;
import java.io.IOException;
import java.time.DateTimeException;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Reads the records of a container file's split. Damage fails the query, whatever the policies. */
public final class ContainerCursor extends BaseCursor {
  private final String name;
  private final Table table;
  private final io.propolis.avro.resolve.Plan resolution;
  private final ContainerReader reader;
  private final Schema schema;
  private final WriterClock clock;
  private final DatumInput in;
  private final ContainerRecords records;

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
    super(table.limits());
    this.name = name;
    this.table = table;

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
    this.resolution =
        holdsRecords()
            ? Resolver.toColumn(schema, tableSchema, table.row(), table.keys())
            : Resolver.toColumn(schema, null, table.row().child(0), table.keys());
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
  public Plan plan(Projection projection) {
    DecoderPlanner planner = new DecoderPlanner(table, projection, clock, faults, memory);
    DatumDecoder planned =
        holdsRecords() ? planner.of(resolution) : onlyColumn(planner, projection);
    boolean flat = FieldLocator.isFlat(schema);
    return () -> {
      if (decoder != planned) {
        decoder = planned;
        runs = null;
        runPlanner = flat ? planner : null;
      }
    };
  }

  private DatumDecoder onlyColumn(DecoderPlanner planner, Projection projection) {
    if (!projection.reads(table.row().child(0))) {
      Skipper skipper = new Skipper.Planner().of(schema);
      return (input, vector, row) -> skipper.skip(input);
    }
    Audit audit = table.audit();
    if (audit != null) {
      audit.filled(table.row().child(0));
    }
    DatumDecoder value = planner.of(resolution);
    return (input, vector, row) ->
        value.decode(input, ((StructColumnVector) vector).fields[0], row);
  }

  @Override
  public int bufferBytes() {
    return in.buffer().length;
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
      runs = runPlanner.runsOf(resolution);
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
