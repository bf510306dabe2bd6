package io.propolis.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.io.ByteSource;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.Vectors;
import io.propolis.core.write.RowEncoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Reads files in batches, as a vectorized task does. */
public final class Scans {
  public static final FaultListener IGNORE = (outcome, fault, cursor) -> {};

  private Scans() {}

  public static List<List<Object>> rows(TableFormat format, MemoryFile file) {
    return rows(format, file, 0, file.length());
  }

  public static List<List<Object>> rows(
      TableFormat format, ByteSource file, long start, long length) {
    List<List<Object>> rows = new ArrayList<>();
    scan(format, file, start, length, Projection.all(format.table().row()), IGNORE, rows::add);
    return rows;
  }

  /** In batches of Hive's size and kind, for rows that are too many or too large to keep. */
  public static void eachRow(
      TableFormat format, ByteSource file, long length, Consumer<List<Object>> rows) {
    scan(format, file, 0, length, Projection.all(format.table().row()), 1024, IGNORE, rows);
  }

  /** In batches of one row, where no format can take several records at once. */
  public static List<List<Object>> rowsOneByOne(TableFormat format, MemoryFile file) {
    List<List<Object>> rows = new ArrayList<>();
    scan(
        format, file, 0, file.length(), Projection.all(format.table().row()), 1, IGNORE, rows::add);
    return rows;
  }

  /**
   * Reads only the given columns or struct fields, such as {@code s.a}. The rest come out as null.
   */
  public static List<List<Object>> select(TableFormat format, MemoryFile file, String... paths) {
    Projection projection = Projection.NONE;
    for (String path : paths) {
      projection = projection.withAll(place(format, path));
    }
    List<List<Object>> rows = new ArrayList<>();
    scan(format, file, 0, file.length(), projection, IGNORE, rows::add);
    return rows;
  }

  public static void scan(
      TableFormat format,
      ByteSource file,
      long start,
      long length,
      Projection projection,
      FaultListener listener,
      Consumer<List<Object>> rows) {
    // Few rows to a batch, so that small files cross many batch ends.
    scan(format, file, start, length, projection, 7, listener, rows);
  }

  public static void scan(
      TableFormat format,
      ByteSource file,
      long start,
      long length,
      Projection projection,
      int size,
      FaultListener listener,
      Consumer<List<Object>> rows) {
    scan(
        format,
        file,
        start,
        length,
        projection,
        ScanRequest.of(projection).heardBy(listener),
        size,
        rows);
  }

  public static void scan(
      TableFormat format,
      ByteSource file,
      long start,
      long length,
      Projection projection,
      ScanRequest request,
      int size,
      Consumer<List<Object>> rows) {
    Column row = format.table().row();
    ColumnVector[] columns =
        row.children().stream()
            .map(column -> projection.reads(column) ? Vectors.create(column.type(), size) : null)
            .toArray(ColumnVector[]::new);
    Batch batch = new Batch(columns, size);
    try (Scan scan = request.open(format, file, start, length)) {
      while (scan.next(batch)) {
        for (int i = 0; i < batch.size(); i++) {
          rows.accept(Values.row(row.type(), columns, i));
        }
        Arrays.stream(columns).filter(Objects::nonNull).forEach(ColumnVector::reset);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Checks that two splits give the file's rows wherever they meet, and so do splits of a few
   * bytes.
   */
  public static void assertAnySplitGives(
      TableFormat format, MemoryFile file, List<List<Object>> expected) {
    for (int cut = 0; cut <= file.length(); cut++) {
      List<List<Object>> rows = rows(format, file, 0, cut);
      rows.addAll(rows(format, file, cut, file.length() - cut));
      assertThat(rows).as("split at %d", cut).isEqualTo(expected);
    }
    for (int size : new int[] {1, 7}) {
      List<List<Object>> rows = new ArrayList<>();
      for (int start = 0; start < file.length(); start += size) {
        rows.addAll(rows(format, file, start, Math.min(size, file.length() - start)));
      }
      assertThat(rows).as("splits of %d", size).isEqualTo(expected);
    }
  }

  /** Encodes each row as a writer would. */
  public static List<byte[]> rewrite(TableFormat format, MemoryFile file, RowEncoder encoder)
      throws IOException {
    Projection all = Projection.all(format.table().row());
    Batch batch = Batch.of(format.table().row(), all);
    List<byte[]> records = new ArrayList<>();
    try (Scan scan = ScanRequest.of(all).open(format, file, 0, file.length())) {
      while (scan.next(batch)) {
        for (int row = 0; row < batch.size(); row++) {
          records.add(encoder.encode(batch.columns(), row).toByteArray());
        }
      }
    }
    return records;
  }

  static Column place(TableFormat format, String path) {
    Column column = format.table().row();
    for (String name : path.split("\\.", -1)) {
      column = column.field(name);
    }
    return column;
  }
}
