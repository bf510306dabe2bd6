package io.propolis.cli;

import io.propolis.avro.table.AvroTable;
import io.propolis.cli.console.Failure;
import io.propolis.cli.ddl.Dialect;
import io.propolis.cli.ddl.Draft;
import io.propolis.cli.ddl.HiveColumns;
import io.propolis.cli.files.Source;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Spelling;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import io.propolis.core.write.JsonStyle;
import io.propolis.json.table.JsonTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table that a command reads its files as: the columns it was given, or those that it finds.
 */
public final class FileTable {
  private static final Pattern COLUMN =
      Pattern.compile("(?s)\\s*(?:`([^`]+)`|([^\\s:`]+))\\s*:?\\s*(.*)");

  private final Source source;
  private final ColumnType row;
  private final Map<String, String> properties;

  private FileTable(Source source, ColumnType row, Map<String, String> properties) {
    this.source = source;
    this.row = row;
    this.properties = properties;
  }

  public static FileTable of(
      Source source, @Nullable String columnList, Map<String, String> properties, long sample)
      throws IOException {
    Map<String, String> columns = columnList == null ? Map.of() : parse(columnList);
    if (!columns.isEmpty() && hasSchema(source, properties)) {
      throw new Failure(
          "give --columns or a schema property, and not both: the schema would replace the"
              + " columns");
    }
    if (!columns.isEmpty() && !columns.containsValue("")) {
      return new FileTable(
          source,
          ColumnType.struct(
              List.copyOf(columns.keySet()),
              columns.values().stream().map(TypeParser::parseWritten).toList()),
          properties);
    }
    HiveColumns found = new HiveColumns(Draft.of(source, properties, sample), Dialect.HIVE);
    if (columns.isEmpty()) {
      return new FileTable(source, found.row(), found.properties());
    }
    List<ColumnType> types = new ArrayList<>();
    columns.forEach(
        (name, type) -> {
          int index = found.row().names().indexOf(name);
          if (type.isEmpty() && index < 0) {
            throw new Failure(
                "the files have no column "
                    + name
                    + ". Did you mean "
                    + Spelling.nearest(name, found.row().names())
                    + "?");
          }
          types.add(
              type.isEmpty() ? found.row().children().get(index) : TypeParser.parseWritten(type));
        });
    return new FileTable(
        source, ColumnType.struct(List.copyOf(columns.keySet()), types), found.properties());
  }

  /** Each column's type by its name; empty where it has none. */
  private static Map<String, String> parse(String list) {
    Map<String, String> columns = new LinkedHashMap<>();
    int depth = 0;
    int start = 0;
    for (int at = 0; at <= list.length(); at++) {
      char next = at == list.length() ? ',' : list.charAt(at);
      depth += next == '<' || next == '(' ? 1 : next == '>' || next == ')' ? -1 : 0;
      if (next == ',' && (depth == 0 || at == list.length())) {
        Matcher column = COLUMN.matcher(list.substring(start, at));
        if (!column.matches()) {
          throw new Failure("--columns takes a list such as 'id int, tags array<string>'");
        }
        String name =
            (column.group(1) != null ? column.group(1) : column.group(2)).toLowerCase(Locale.ROOT);
        if (columns.put(name, column.group(3).strip()) != null) {
          throw new Failure("--columns names " + name + " twice");
        }
        start = at + 1;
      }
    }
    return columns;
  }

  private static boolean hasSchema(Source source, Map<String, String> properties) {
    return source.isAvro()
        && Stream.of("avro.schema.literal", "avro.schema.url")
            .anyMatch(name -> !properties.getOrDefault(name, "none").equals("none"));
  }

  public TableFormat format() {
    if (hasSchema(source, properties)) {
      return AvroTable.ofSchema(new TableProperties(properties), source.conf());
    }
    Table table = new Table(row, new TableProperties(properties), Engine.PLAIN);
    return source.isAvro() ? AvroTable.ofColumns(table) : new JsonTable(table);
  }

  /** Prints fields under the keys that they have in the files. */
  public JsonStyle style() {
    return new JsonStyle() {
      @Override
      public String keyOf(Column field) {
        return properties.getOrDefault(
            "mapping." + field.name().toLowerCase(Locale.ROOT), field.name());
      }
    };
  }
}
