package io.propolis.pxf.read;

import io.propolis.core.DataException;
import io.propolis.core.table.Policy;
import io.propolis.core.table.Table;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import io.propolis.core.write.JsonStyle;
import io.propolis.core.write.ScalarText;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Rows whose cells have the external table's types, and hold only what the database can take: text
 * with no NUL, in its encoding.
 */
public final class ConvertedRows implements Rows {
  /** A conversion or a check of one cell. */
  private static final class Step {
    final Cell target;
    final Predicate<ColumnVector> succeeds;
    final Supplier<String> problem;
    Runnable check = () -> {};

    Step(Cell target, Predicate<ColumnVector> succeeds, Supplier<String> problem) {
      this.target = target;
      this.succeeds = succeeds;
      this.problem = problem;
    }

    /** Gives the problem, if there is one. */
    @Nullable String run() {
      try {
        return succeeds.test(target.vector) ? null : problem.get();
      } catch (DataException e) {
        // A value that has no form as text.
        return e.getMessage();
      }
    }
  }

  private final Rows source;
  private final Table table;
  private final List<Cell> cells = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();

  private @Nullable String rejection;

  /** Takes over the source. The table gives the policy for invalid values, and the zone. */
  public ConvertedRows(
      Rows source,
      ExternalTable external,
      Table table,
      @Nullable StockText stockText,
      Charset charset) {
    this.source = source;
    this.table = table;
    for (int i = 0; i < external.columns().size(); i++) {
      PgColumn column = external.columns().get(i);
      Cell cell = convert(column, source.cells().get(i), stockText);
      cells.add(cell);
      Predicate<ColumnVector> sendable = SendableText.check(cell.type, charset);
      if (sendable != null) {
        steps.add(
            new Step(
                cell,
                sendable,
                () ->
                    "column "
                        + column.name()
                        + ": the text holds a NUL, or a character that "
                        + charset
                        + " does not have"));
      }
    }
  }

  private Cell convert(PgColumn column, Cell from, @Nullable StockText stockText) {
    int dimensions = 0;
    for (ColumnType type = from.type; type.kind() == Kind.ARRAY; type = type.children().get(0)) {
      dimensions++;
    }
    ColumnType type = column.typeWithDimensions(dimensions);
    if (from.type.kind() == Kind.VOID) {
      return Cell.of(type);
    }
    if (from.type.equals(type) && from.clock == HostClock.WALL_CLOCK) {
      return from;
    }
    Column origin =
        Column.root(
                ColumnType.struct(
                    Collections.singletonList(column.name()), Collections.singletonList(from.type)))
            .child(0);
    Converters converters =
        new Converters(table, table.row().child(cells.size()), from.clock, stockText);
    boolean jsonArray = from.type.kind() == Kind.JSON && type.kind() == Kind.ARRAY;
    Cell to = Cell.of(jsonArray ? ColumnType.of(Kind.STRING) : type);
    Converters.Converter converter =
        jsonArray
            ? new JsonArrays(type.children().get(0), converters.sinkOf(type.children().get(0)))
            : converters.of(origin, type);
    ScalarText shown = ScalarText.asJson(origin, from.clock, JsonStyle.PLAIN);
    steps.add(
        new Step(
            to,
            vector -> {
              Vectors.rewind(vector, 0);
              return converter.convert(from.vector, 0, vector, 0);
            },
            () ->
                "column "
                    + column.name()
                    + ": "
                    + Excerpt.of(shown.of(from.vector, 0))
                    + " does not fit "
                    + type));
    steps.get(steps.size() - 1).check =
        () -> {
          if (type.kind().isTime() || type.kind() == Kind.ARRAY) {
            converters.requireUnit(locate(), Excerpt.of(shown.of(from.vector, 0)));
          }
        };
    return to;
  }

  @Override
  public List<Cell> cells() {
    return cells;
  }

  @Override
  public boolean next() throws IOException {
    if (!source.next()) {
      return false;
    }
    rejection = source.rejection();
    for (int i = 0; rejection == null && i < steps.size(); i++) {
      Step step = steps.get(i);
      String problem = step.run();
      if (problem != null) {
        step.check.run();
        Vectors.discard(step.target.vector, 0);
        rejection =
            table.invalid() == Policy.FAIL
                ? locate() + ": " + problem + ". INVALID=null would make it NULL"
                : null;
      }
    }
    return true;
  }

  @Override
  public @Nullable String rejection() {
    return rejection;
  }

  @Override
  public String locate() {
    return source.locate();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
