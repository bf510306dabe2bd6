package io.propolis.pxf.read;

import static java.util.stream.Collectors.joining;

import io.propolis.avro.resolve.FieldMatching;
import io.propolis.core.TableException;
import io.propolis.core.path.KeyRules;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** Decides which field of an Avro record each column of an external table takes, or fills. */
public final class AvroBinding {
  static final int NO_FIELD = ScanPlan.NO_SOURCE;

  private AvroBinding() {}

  /** The position of each column's field. */
  public static int[] bind(
      ExternalTable table, List<PgColumn> columns, Schema record, KeyRules keys) {
    List<Schema.Field> fields = record.getFields();
    int[] byName =
        Arrays.stream(
                FieldMatching.sources(record, null, Column.root(PgColumn.rowType(columns)), keys))
            .mapToInt(field -> field == null ? NO_FIELD : field.pos())
            .toArray();
    boolean asMany = columns.size() == fields.size();
    boolean mapped = columns.stream().anyMatch(column -> keys.isMapped(column.name()));
    long missing = Arrays.stream(byName).filter(position -> position == NO_FIELD).count();
    boolean inDoubt = missing > 0 && (asMany || missing == byName.length);
    String bind = table.options().choice("BIND", "name", "position");
    String names = Excerpt.of(fields.stream().map(Schema.Field::name).collect(joining(", ")));
    if (inDoubt && bind.isEmpty() && !table.isStock()) {
      throw new TableException(
          "The columns could be meant by name or by position, as the Avro fields are "
              + names
              + ". Say which with BIND=name or BIND=position");
    }
    // The stock profile knows only positions, and fails unless there are as many columns as fields.
    boolean byPosition =
        bind.isEmpty()
            ? inDoubt || (table.isStock() && asMany && !mapped)
            : bind.equals("position");
    if (byPosition && mapped) {
      throw new TableException("MAPPING needs the columns to bind by name, as with BIND=name");
    }
    if (byPosition && !asMany) {
      throw new TableException(
          "To bind by position, the table's "
              + columns.size()
              + " columns would have to be as many as the "
              + fields.size()
              + " Avro fields: "
              + names);
    }
    Set<Integer> taken = new HashSet<>();
    for (int position : byPosition ? new int[0] : byName) {
      if (position != NO_FIELD && !taken.add(position)) {
        throw new TableException(
            "Two columns take the Avro field "
                + Excerpt.of(fields.get(position).name())
                + ". Drop one, or set CASE_INSENSITIVE=false if they differ in case");
      }
    }
    return byPosition ? IntStream.range(0, columns.size()).toArray() : byName;
  }
}
