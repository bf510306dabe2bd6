package io.propolis.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.DataException;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.type.Column;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** What a scan gives for any bytes at all: rows, or a refusal. Any other exception escapes. */
public final class Outcome {
  private Outcome() {}

  /** The rows as text, or null if the scan ends in an error that is meant for users. */
  public static List<String> of(Supplier<List<List<Object>>> scan) {
    try {
      return scan.get().stream().map(Object::toString).toList();
    } catch (DataException e) {
      return null;
    }
  }

  /**
   * Checks that rows do not depend on where the file is split, the size of batches, or the columns
   * that are read.
   */
  public static void assertSteady(TableFormat format, MemoryFile file, int cut, String column) {
    List<String> whole = of(() -> Scans.rows(format, file));
    List<String> halves =
        of(
            () -> {
              List<List<Object>> rows = Scans.rows(format, file, 0, cut);
              rows.addAll(Scans.rows(format, file, cut, file.length() - cut));
              return rows;
            });
    List<String> narrow = of(() -> only(format, column, Scans.select(format, file, column)));

    assertThat(of(() -> Scans.rowsOneByOne(format, file))).as("one by one").isEqualTo(whole);
    if (whole == null) {
      assertThat(halves).as("a refused file, split at %d", cut).isNull();
      return;
    }
    assertThat(narrow)
        .as("only %s", column)
        .isEqualTo(of(() -> only(format, column, Scans.rows(format, file))));
    if (halves != null) {
      assertThat(halves).as("split at %d", cut).isEqualTo(whole);
    }
  }

  private static List<List<Object>> only(TableFormat format, String path, List<List<Object>> rows) {
    Column place = Scans.place(format, path);
    return rows.stream().map(row -> Collections.singletonList(Values.in(place, row))).toList();
  }
}
