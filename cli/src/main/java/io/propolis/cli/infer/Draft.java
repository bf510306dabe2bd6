package io.propolis.cli.infer;

import io.propolis.avro.table.AvroTable;
import io.propolis.cli.Failure;
import io.propolis.cli.files.Source;
import io.propolis.core.DataException;
import io.propolis.core.table.ColumnFormats;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What was found in the files, before it is fitted to a host. The row's names are the keys as they
 * are written, and the notes are for the person who will run the DDL.
 */
public record Draft(
    Source source,
    ColumnType row,
    Map<String, String> properties,
    List<String> notes,
    boolean hasMoreColumns) {
  public static Draft of(Source source, Map<String, String> given, long sample) throws IOException {
    Draft draft = source.isAvro() ? ofAvro(source, given) : ofJson(source, given, sample);
    if (draft.row().names().isEmpty()) {
      throw new Failure("the files have no records with any key, so there are no columns to find");
    }
    return new Draft(
        source,
        withNamedTimes(Column.root(draft.row()), given),
        draft.properties(),
        draft.notes(),
        draft.hasMoreColumns());
  }

  /**
   * A column or field that is given formats of its own holds time, whatever its values look like.
   */
  private static ColumnType withNamedTimes(Column place, Map<String, String> given) {
    List<ColumnType> children =
        place.children().stream().map(child -> withNamedTimes(child, given)).toList();
    return switch (place.kind()) {
      case STRUCT -> ColumnType.struct(place.type().names(), children);
      case ARRAY -> ColumnType.array(children.get(0));
      case MAP -> ColumnType.map(place.child(0).type(), children.get(1));
      case UNION, DATE, TIMESTAMP, TIMESTAMPTZ -> place.type();
      default -> {
        String formats = given.get(ColumnFormats.propertyOf(place));
        yield formats == null
            ? place.type()
            : formats.strip().equalsIgnoreCase("days")
                ? ColumnType.of(Kind.DATE)
                : ColumnType.time(Kind.TIMESTAMP, 6);
      }
    };
  }

  private static Draft ofAvro(Source source, Map<String, String> given) throws IOException {
    ColumnType merged = ColumnType.of(Kind.VOID);
    for (Source.DataFile file : source.files()) {
      merged = TypeMerger.merge(merged, AvroTable.typeOf(file.bytes()));
    }
    boolean records =
        merged.kind() == Kind.STRUCT
            || (merged.kind() == Kind.UNION
                && merged.children().stream().allMatch(branch -> branch.kind() == Kind.STRUCT));
    ColumnType row =
        !records
            ? ColumnType.struct(List.of("value"), List.of(merged))
            : merged.kind() == Kind.STRUCT
                ? merged
                : merged.children().stream().reduce(TypeMerger::merge).orElseThrow();
    return new Draft(source, row, given, List.of(), false);
  }

  private static Draft ofJson(Source source, Map<String, String> given, long sample)
      throws IOException {
    String rows =
        given.containsKey(TableProperties.ROWS)
            ? null
            : RowsFinder.find(source.files().iterator().next().bytes(), given);
    if (rows != null) {
      Map<String, String> properties = new TreeMap<>(given);
      properties.put(TableProperties.ROWS, rows);
      JsonInference inner = new JsonInference(properties);
      try {
        inner.read(source, sample);
        if (inner.malformed() == 0 && !inner.type().names().isEmpty()) {
          return new Draft(
              source,
              inner.type(),
              properties,
              List.of(
                  "The rows are the records at "
                      + rows
                      + ". For a row from each whole document, give -p 'propolis.rows=$'."),
              inner.hasMoreColumns());
        }
      } catch (DataException e) {
        // The files may be lines after all. If they are not, the next pass fails too.
        return ofWholeDocuments(source, given, sample);
      }
    }
    return ofWholeDocuments(source, given, sample);
  }

  private static Draft ofWholeDocuments(Source source, Map<String, String> given, long sample)
      throws IOException {
    JsonInference whole = new JsonInference(given);
    whole.read(source, sample);
    List<String> notes =
        whole.malformed() == 0
            ? List.of()
            : List.of(
                "Malformed records: "
                    + whole.malformed()
                    + ". propolis check shows where, and "
                    + TableProperties.MALFORMED
                    + " says what to do with them.");
    return new Draft(source, whole.type(), given, notes, whole.hasMoreColumns());
  }
}
