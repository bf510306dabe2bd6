package io.propolis.pxf.hive;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.propolis.core.DataException;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.HiveTypes;
import io.propolis.core.hive.VectorAssigner;
import io.propolis.core.scan.BaseCursor;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Limits;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.Vectors;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.read.ScanPlan;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Records from Hive's own readers: ORC, Parquet, text, RC and sequence files. */
final class HiveReaderCursor extends BaseCursor {
  private final Piece piece;
  private final RecordReader<Object, Writable> reader;
  private final AbstractSerDe serDe;
  private final StructObjectInspector inspector;
  private final int[] sources;
  private final List<StructField> fields = new ArrayList<>();
  private final Table table;
  private final VectorAssigner[] assigners;
  private final Object key;
  private final int footerLines;

  /** The lines that are held back in case they are the footer. */
  private final Deque<Writable> ahead = new ArrayDeque<>();

  private @Nullable Writable spare;
  private long headerLines;
  private boolean done;
  private long rowNumber;
  private @Nullable Object record;

  @SuppressWarnings("unchecked")
  HiveReaderCursor(Piece piece, int[] wanted, Configuration conf) throws IOException {
    super(Limits.DEFAULT);
    this.piece = piece;
    HivePartition partition = (HivePartition) piece.partition();
    Properties properties = partition.toProperties();

    TableProperties lines = new TableProperties(partition.properties());
    headerLines = lines.getInt("skip.header.line.count", 0, 0, Integer.MAX_VALUE);
    footerLines = lines.getInt("skip.footer.line.count", 0, 0, 1000);
    // Lines can be counted only by one reader for the whole file.
    boolean whole = headerLines + footerLines > 0;
    done = whole && piece.start() > 0;
    JobConf job = job(partition, wanted, conf);
    try {
      serDe = (AbstractSerDe) create(partition.serDe, job);
      serDe.initialize(job, properties, null);
      inspector = (StructObjectInspector) serDe.getObjectInspector();
    } catch (SerDeException e) {
      throw new IOException(e.getMessage(), e);
    }
    sources = Arrays.stream(wanted).map(this::take).toArray();
    ColumnType row =
        ColumnType.struct(
            fields.stream().map(StructField::getFieldName).collect(toList()),
            fields.stream()
                .map(field -> HiveTypes.of(field.getFieldObjectInspector()))
                .collect(toList()));
    table =
        new Table(row, new TableProperties(Collections.emptyMap()), Engine.of(HiveTypes.clock()));
    assigners =
        table.row().children().stream()
            .map(
                column ->
                    new VectorAssigner(
                        column, fields.get(column.index()).getFieldObjectInspector(), table))
            .toArray(VectorAssigner[]::new);
    long length =
        whole && !done
            ? piece.path().getFileSystem(conf).getFileStatus(piece.path()).getLen()
            : piece.length();
    reader =
        ((InputFormat<Object, Writable>) create(partition.inputFormat, job))
            .getRecordReader(
                new FileSplit(piece.path(), piece.start(), length, new String[0]),
                job,
                Reporter.NULL);
    key = reader.createKey();
  }

  private static JobConf job(HivePartition partition, int[] sources, Configuration conf) {
    JobConf job = new JobConf(conf);
    Properties properties = partition.toProperties();
    ColumnType row = HiveTable.of(properties, conf).declaredColumns();
    // Only these are copied, so that a table's owner cannot change the server's settings.
    Stream.of(
            "columns",
            "columns.types",
            "parquet.column.index.access",
            "orc.force.positional.evolution")
        .filter(properties::containsKey)
        .forEach(name -> job.set(name, properties.getProperty(name)));
    job.set("schema.evolution.columns", properties.getProperty("columns"));
    job.set("schema.evolution.columns.types", properties.getProperty("columns.types"));
    List<Integer> ids =
        Arrays.stream(sources)
            .filter(source -> source >= 0 && source < row.names().size())
            .distinct()
            .sorted()
            .boxed()
            .collect(toList());
    job.setBoolean("hive.io.file.read.all.columns", false);
    job.set("hive.io.file.readcolumn.ids", ids.stream().map(String::valueOf).collect(joining(",")));
    job.set(
        "hive.io.file.readcolumn.names", ids.stream().map(row.names()::get).collect(joining(",")));
    return job;
  }

  private static Object create(String className, JobConf job) {
    try {
      return org.apache.hadoop.util.ReflectionUtils.newInstance(job.getClassByName(className), job);
    } catch (ClassNotFoundException e) {
      throw new TableException(
          "The table needs " + className + ". Put its jar in the agent's lib folder");
    }
  }

  /** Hive matches an old partition's columns with the table's by position. */
  private int take(int position) {
    List<? extends StructField> all = inspector.getAllStructFieldRefs();
    if (position == ScanPlan.NO_SOURCE || position >= all.size()) {
      return ScanPlan.NO_SOURCE;
    }
    fields.add(all.get(position));
    return fields.size() - 1;
  }

  /** The wanted columns, in the types that the files have. */
  ColumnType row() {
    return table.row().type();
  }

  /** For each wanted column, its index in the {@link #row}. */
  int[] sources() {
    return sources;
  }

  /** Hive's reader was given its projection when it was opened. */
  @Override
  public Plan plan(Projection projection) {
    return () -> {};
  }

  @Override
  public boolean next(ColumnVector[] columns, int row) throws IOException {
    while (!done && ahead.size() <= footerLines) {
      Writable value = spare != null ? spare : reader.createValue();
      spare = null;
      done = !reader.next(key, value);
      if (!done && headerLines-- <= 0) {
        ahead.add(value);
      }
    }
    if (done) {
      return false;
    }
    rowNumber++;
    spare = ahead.remove();
    faults.clear();
    try {
      record = serDe.deserialize(spare);
      decodeAgain(columns, row);
    } catch (SerDeException e) {
      faults.malformed(table.row(), 0, "", Excerpt.printable(String.valueOf(e.getMessage())));
    }
    return true;
  }

  @Override
  public void decodeAgain(ColumnVector[] columns, int row) {
    faults.clear();
    for (int i = 0; i < assigners.length; i++) {
      try {
        assigners[i].assign(inspector.getStructFieldData(record, fields.get(i)), columns[i], row);
        // The reader will use its writables again for the next record.
        memory.hold(Vectors.ownBytes(columns[i], row, row + 1));
      } catch (DataException e) {
        faults.invalid(
            table.row().child(i), 0, "a value", "is not of its own type (" + e.getMessage() + ")");
        Vectors.discard(columns[i], row);
      }
    }
  }

  @Override
  public String recordText() {
    return "row " + rowNumber;
  }

  @Override
  public String locate(int position) {
    return piece + ", row " + rowNumber;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
