package io.propolis.cli.table;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.resolve.BranchFields;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.cli.console.Failure;
import io.propolis.cli.ddl.Draft;
import io.propolis.cli.ddl.HiveColumns;
import io.propolis.cli.files.Partitions;
import io.propolis.cli.files.Source;
import io.propolis.core.io.PartitionName;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.type.TypeParser;
import io.propolis.core.write.JsonStyle;
import io.propolis.json.table.JsonTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The table that a command reads its files as: the columns that it was given, or those that it
 * finds. Where the records are, and under which keys, is found in the same way for both.
 */
public final class FileTable {
  private final Source source;
  private final Partitions partitions;
  private final List<String> partitionNames;
  private final Map<String, ColumnType> columns;
  private final Map<String, String> properties;
  private final List<String> notes = new ArrayList<>();
  private final boolean hasNanos;

  /** Looks at the first {@code sample} records. */
  public FileTable(
      Source source, ColumnList listed, Map<String, String> given, long sample, HiveColumns.Use use)
      throws IOException {
    boolean declared = Draft.hasSchema(source, given);
    if (declared && !listed.isEmpty()) {
      throw new Failure(
          "give --columns or a schema property, and not both: the schema would replace the"
              + " columns");
    }
    // A wrong type is told before the files are read.
    listed.types().values().stream()
        .filter(type -> !type.isEmpty())
        .forEach(TypeParser::parseWritten);
    Draft draft = Draft.of(source, given, sample, listed.types().keySet());
    HiveColumns found = new HiveColumns(listed.infersAny() ? draft.complete(false) : draft, use);
    ColumnType row = declared ? draft.found().row() : found.row();
    this.source = source;
    hasNanos = hasNanos(found.fitting().row());
    partitions = new Partitions(source);
    partitionNames = partitions.namesAfter(row.names());
    Map<String, ColumnType> all = new LinkedHashMap<>();
    IntStream.range(0, row.names().size())
        .forEach(i -> all.put(row.names().get(i), row.children().get(i)));
    IntStream.range(0, partitionNames.size())
        .forEach(i -> all.put(partitionNames.get(i), partitions.typeOf(i)));
    columns = listed.over(all, type -> parse(type, use));
    properties = declared ? given : found.fitting().propertiesFor(row());
    notes.addAll(declared ? List.of() : found.fitting().notesFor(row(), listed::infers));
    notes.addAll(partitions.notes(partitionNames));
  }

  /** Spark's timestamp is an instant in microseconds. */
  private static ColumnType parse(String type, HiveColumns.Use use) {
    return TypeParser.parseWritten(type)
        .withScalars(
            scalar ->
                use == HiveColumns.Use.SPARK && scalar.equals(ColumnType.of(Kind.TIMESTAMP))
                    ? ColumnType.time(Kind.TIMESTAMPTZ, ColumnType.MICRO_DIGITS)
                    : scalar);
  }

  private static boolean hasNanos(ColumnType type) {
    return ((type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMPTZ)
            && type.nanosPerTick() == 1)
        || type.children().stream().anyMatch(FileTable::hasNanos);
  }

  /** Whether the files have a time that is finer than a microsecond. */
  public boolean hasNanos() {
    return hasNanos;
  }

  /** The columns in the order in which they are shown. */
  public ColumnType row() {
    return struct(columns.keySet().stream());
  }

  private ColumnType struct(Stream<String> names) {
    List<String> list = names.toList();
    return ColumnType.struct(
        list, list.stream().map(name -> requireNonNull(columns.get(name))).toList());
  }

  public Map<String, String> properties() {
    return properties;
  }

  /** What was decided or is suggested. */
  public List<String> notes() {
    return notes;
  }

  /** Takes the clock of Avro files that name none. */
  public FileScans scans(Engine engine, WriterClock clock) {
    TableProperties options = new TableProperties(properties);
    List<String> own =
        columns.keySet().stream().filter(name -> !partitionNames.contains(name)).toList();
    Table records = new Table(struct(own.stream()), options, engine);
    TableFormat format =
        Draft.hasSchema(source, properties)
            ? AvroTable.ofSchema(options, source.conf(), engine, clock)
            : source.isAvro() ? AvroTable.ofColumns(records, clock) : new JsonTable(records);
    Stream<String> folders = partitionNames.stream().filter(columns::containsKey);
    Table whole = new Table(struct(Stream.concat(own.stream(), folders)), options, engine);
    return new FileScans(format, whole, file -> valuesOf(partitions.leading(file)));
  }

  private List<PartitionName> valuesOf(List<PartitionName> folders) {
    return IntStream.range(0, partitionNames.size())
        .filter(i -> columns.containsKey(partitionNames.get(i)))
        .mapToObj(folders::get)
        .toList();
  }

  /** Prints fields under the keys that they have in the files, and of a union only its branch. */
  public JsonStyle style() {
    return new JsonStyle() {
      @Override
      public String keyOf(Column field) {
        return properties.getOrDefault(
            "mapping." + field.name().toLowerCase(Locale.ROOT), field.name());
      }

      @Override
      public boolean writesNullFields(Column struct) {
        return !source.isAvro() || !BranchFields.are(struct.type().names());
      }
    };
  }
}
