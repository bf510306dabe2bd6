package io.propolis.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.propolis.core.DataException;
import io.propolis.core.io.ByteSource;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Table;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.testing.Tables;
import io.propolis.json.frame.JsonFiles;
import io.propolis.json.table.JsonTable;
import java.io.IOException;
import java.util.List;

/** Short ways to read JSON in tests. Single quotes in the text stand for double ones. */
final class Json {
  private Json() {}

  static JsonTable table(String columns, String... properties) {
    return new JsonTable(Tables.of(columns, properties));
  }

  static MemoryFile file(String text) {
    return MemoryFile.of(text.replace('\'', '"'));
  }

  /** The table with a first buffer of the given size, which moves the places where refills land. */
  static TableFormat buffered(JsonTable json, int bufferSize) {
    return new TableFormat() {
      @Override
      public Table table() {
        return json.table();
      }

      @Override
      public RecordCursor open(ByteSource file, long start, long length) throws IOException {
        return new JsonFiles(json.options(), file, bufferSize).open(start, length);
      }
    };
  }

  /** The rows as text, after checking that no buffer size changes them. */
  static String read(JsonTable table, MemoryFile file) {
    List<List<Object>> rows = Scans.rows(table, file);
    for (int size = 1; size < 12; size++) {
      assertThat(Scans.rows(buffered(table, size), file)).as("buffer of %d", size).isEqualTo(rows);
    }
    return rows.stream().map(Object::toString).collect(joining(" "));
  }

  static String read(String text, String columns, String... properties) {
    return read(table(columns, properties), file(text));
  }

  static String failure(JsonTable table, MemoryFile file) {
    Throwable thrown = catchThrowable(() -> Scans.rows(table, file));
    assertThat(thrown).isInstanceOf(DataException.class);
    assertThatThrownBy(() -> Scans.rows(buffered(table, 3), file))
        .isInstanceOf(DataException.class);
    return thrown.getMessage();
  }

  static String failure(String text, String columns, String... properties) {
    return failure(table(columns, properties), file(text));
  }
}
