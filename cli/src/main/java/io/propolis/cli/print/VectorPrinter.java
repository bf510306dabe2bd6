package io.propolis.cli.print;

import io.propolis.cli.console.Output;
import io.propolis.cli.console.Terminal;
import io.propolis.core.text.ByteSink;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.write.JsonRowEncoder;
import io.propolis.core.write.JsonStyle;
import io.propolis.core.write.RowEncoder;
import io.propolis.core.write.ScalarText;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Prints rows from their vectors: as JSON lines, or as cells in which nested values are JSON. */
public final class VectorPrinter implements VectorOutput {
  private final Output out;
  private final @Nullable RowPrinter printer;
  private final RowEncoder json;
  private final List<ScalarText> cells;

  /** The function is given the columns' names, and gives null for JSON lines. */
  public VectorPrinter(
      Column row,
      JsonStyle style,
      Output out,
      Function<List<String>, @Nullable RowPrinter> printerFor) {
    this.out = out;
    this.printer = printerFor.apply(row.children().stream().map(style::keyOf).toList());
    this.json = new JsonRowEncoder(row, HostClock.WALL_CLOCK, style);
    this.cells =
        row.children().stream()
            .map(
                column ->
                    column.kind().isNested()
                        ? ScalarText.asJson(column, HostClock.WALL_CLOCK, style)
                        : ScalarText.forColumn(column, HostClock.WALL_CLOCK))
            .toList();
  }

  @Override
  public void print(ColumnVector[] vectors, int slot) throws IOException {
    if (printer != null) {
      printer.row(
          IntStream.range(0, vectors.length)
              .<@Nullable String>mapToObj(
                  i -> vectors[i].isNull[slot] ? null : cells.get(i).of(vectors[i], slot))
              .toList());
      return;
    }
    ByteSink line = json.encode(vectors, slot);
    // JSON may hold control characters beyond ASCII raw, and spells them as the terminal's
    // escapes do.
    if (Terminal.isStandardOutput()) {
      out.line(Terminal.printable(line.text()));
    } else {
      out.line(line.array(), line.length());
    }
  }

  @Override
  public void finish() {
    if (printer != null) {
      printer.finish();
    }
    out.flush();
  }
}
