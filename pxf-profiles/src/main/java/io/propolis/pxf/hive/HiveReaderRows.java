package io.propolis.pxf.hive;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.propolis.core.DataException;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.HiveTypes;
import io.propolis.core.hive.VectorAssigner;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.read.Cell;
import io.propolis.pxf.read.Rows;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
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

/** Rows from Hive's own readers: ORC, Parquet, text, RC and sequence files. */
final class HiveReaderRows implements Rows {
  private final Piece piece;
  private final RecordReader<Object, Writable> reader;
  private final AbstractSerDe serDe;
  private final StructObjectInspector inspector;
  private final List<Cell> cells = new ArrayList<>();
  private final List<Consumer<Object>> copiers = new ArrayList<>();
  private final Object key;
  private final int footerLines;

  /** The lines that are held back in case they are the footer. */
  private final Deque<Writable> ahead = new ArrayDeque<>();

  private @Nullable Writable spare;
  private long headerLines;
  private boolean done;
  private long rowNumber;
  private @Nullable String rejection;

  @SuppressWarnings("unchecked")
  HiveReaderRows(Piece piece, int[] sources, Configuration conf) throws IOException {
    this.piece = piece;
    HivePartition partition = piece.partition();
    Properties properties = partition.toProperties();
    Table table =
        new Table(
            partition.columns, new TableProperties(Collections.emptyMap()), HiveTypes.clock());
    TableProperties lines = new TableProperties(partition.properties());
    headerLines = lines.getInt("skip.header.line.count", 0, 0, Integer.MAX_VALUE);
    footerLines = lines.getInt("skip.footer.line.count", 0, 0, 1000);
    // Lines can be counted only by one reader for the whole file.
    boolean whole = headerLines + footerLines > 0;
    done = whole && piece.start() > 0;
    JobConf job = job(partition, sources, conf);
    try {
      serDe = (AbstractSerDe) create(partition.serDe, job);
      serDe.initialize(job, properties, null);
      inspector = (StructObjectInspector) serDe.getObjectInspector();
    } catch (SerDeException e) {
      throw new IOException(e.getMessage(), e);
    }
    Arrays.stream(sources).forEach(source -> addCell(source, table));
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
  private void addCell(int source, Table table) {
    List<? extends StructField> fields = inspector.getAllStructFieldRefs();
    if (source < 0 || source >= fields.size()) {
      cells.add(Cell.of(ColumnType.of(Kind.VOID)));
      return;
    }
    StructField field = fields.get(source);
    ColumnType type = HiveTypes.of(field.getFieldObjectInspector());
    Cell cell = new Cell(type, Vectors.createCompact(type, 1), table.clock());
    Column column =
        Column.root(
                ColumnType.struct(
                    Collections.singletonList(field.getFieldName()),
                    Collections.singletonList(type)))
            .child(0);
    VectorAssigner assigner = new VectorAssigner(column, field.getFieldObjectInspector(), table);
    cells.add(cell);
    copiers.add(
        row -> {
          Vectors.rewind(cell.vector, 0);
          assigner.assign(inspector.getStructFieldData(row, field), cell.vector, 0);
        });
  }

  @Override
  public List<Cell> cells() {
    return cells;
  }

  @Override
  public boolean next() throws IOException {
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
    rejection = null;
    try {
      Object row = serDe.deserialize(spare);
      copiers.forEach(copier -> copier.accept(row));
    } catch (SerDeException | DataException e) {
      rejection = locate() + ": " + e.getMessage();
    }
    return true;
  }

  @Override
  public @Nullable String rejection() {
    return rejection;
  }

  @Override
  public String locate() {
    return piece + ", row " + rowNumber;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
