package io.propolis.pxf.read;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.propolis.avro.resolve.FieldMatching;
import io.propolis.core.TableException;
import io.propolis.core.path.KeyRules;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** Decides which field of an Avro record each column of an external table takes. */
final class AvroBinding {
  static final int NO_FIELD = ScanPlan.NO_SOURCE;

  private AvroBinding() {}

  /** The position of each column's field. */
  static int[] bind(ExternalTable table, Schema record, KeyRules keys) {
    List<Schema.Field> fields = record.getFields();
    List<PgColumn> columns =
        table.columns().stream().filter(column -> !table.isErrorColumn(column)).collect(toList());
    int[] byName =
        Arrays.stream(
                FieldMatching.sources(record, null, Column.root(PgColumn.rowType(columns)), keys))
            .mapToInt(field -> field == null ? NO_FIELD : field.pos())
            .toArray();
    boolean inPlace =
        columns.size() == fields.size()
            && IntStream.range(0, byName.length)
                .allMatch(i -> byName[i] == i || byName[i] == NO_FIELD);
    long missing = Arrays.stream(byName).filter(position -> position == NO_FIELD).count();
    boolean inDoubt = missing == byName.length || (inPlace && missing > 0);
    String bind = table.options().choice("BIND", "name", "position");
    String names = Excerpt.of(fields.stream().map(Schema.Field::name).collect(joining(", ")));
    if (inDoubt && bind.isEmpty() && !table.isStock()) {
      throw new TableException(
          "The columns could be meant by name or by position, as the Avro fields are "
              + names
              + ". Say which with BIND=name or BIND=position");
    }
    boolean byPosition = bind.equals("position") || (bind.isEmpty() && inDoubt);
    if (byPosition && columns.stream().anyMatch(column -> keys.isMapped(column.name()))) {
      throw new TableException("MAPPING needs the columns to bind by name, as with BIND=name");
    }
    if (byPosition && columns.size() != fields.size()) {
      throw new TableException(
          "To bind by position, the table's "
              + columns.size()
              + " columns would have to be as many as the "
              + fields.size()
              + " Avro fields: "
              + names);
    }
    return table.columns().stream()
        .mapToInt(columns::indexOf)
        .map(i -> i < 0 ? NO_FIELD : byPosition ? i : byName[i])
        .toArray();
  }
}
