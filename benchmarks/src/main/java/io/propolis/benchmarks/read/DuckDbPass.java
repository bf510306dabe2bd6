package io.propolis.benchmarks.read;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.propolis.benchmarks.data.DataSet;
import io.propolis.core.type.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file with DuckDB's {@code read_json} on one thread. A timed pass only counts the values
 * of each column, which fills DuckDB's vectors and leaves JDBC out.
 */
public final class DuckDbPass implements Pass {
  private final Connection duck;
  private final Path file;
  private final int[] columns;
  private final String source;

  public DuckDbPass(DataSet data, Path file, int[] columns) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("threads", "1");
    settings.setProperty("autoinstall_known_extensions", "false");
    this.duck = DriverManager.getConnection("jdbc:duckdb:", settings);
    this.file = file;
    this.columns = columns;
    ColumnType row = data.type();
    this.source =
        Arrays.stream(columns)
            .mapToObj(i -> row.names().get(i) + ": '" + typeOf(row.children().get(i)) + "'")
            .collect(joining(", ", "read_json(?, format = 'newline_delimited', columns = {", "})"));
  }

  private static String typeOf(ColumnType type) {
    List<String> children = type.children().stream().map(DuckDbPass::typeOf).collect(toList());
    switch (type.kind()) {
      case ARRAY:
        return children.get(0) + "[]";
      case MAP:
        return "MAP(" + String.join(", ", children) + ")";
      case STRUCT:
        return IntStream.range(0, children.size())
            .mapToObj(i -> type.names().get(i) + " " + children.get(i))
            .collect(joining(", ", "STRUCT(", ")"));
      default:
        return type.toString();
    }
  }

  @Override
  public long run(boolean fullDigest) throws IOException {
    Digest digest = new Digest(fullDigest);
    long sum = 0;
    try (PreparedStatement query =
        duck.prepareStatement(
            "SELECT " + (fullDigest ? "*" : "count(COLUMNS(*))") + " FROM " + source)) {
      query.setString(1, file.toString());
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          for (int i = 0; i < columns.length; i++) {
            sum += Digest.field(columns[i], value(rows.getObject(i + 1), digest));
          }
        }
      }
    } catch (SQLException e) {
      throw new IOException(e);
    }
    return sum;
  }

  private static long value(@Nullable Object value, Digest digest) throws SQLException {
    long sum = 0;
    if (value instanceof Struct) {
      Object[] fields = ((Struct) value).getAttributes();
      for (int i = 0; i < fields.length; i++) {
        sum += Digest.field(i, value(fields[i], digest));
      }
    } else if (value instanceof Array) {
      for (Object item : (Object[]) ((Array) value).getArray()) {
        sum = Digest.next(sum, value(item, digest));
      }
    } else if (value instanceof Map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        sum += Digest.entry(value(entry.getKey(), digest), value(entry.getValue(), digest));
      }
    } else if (value != null) {
      sum = scalar(value, digest);
    }
    return sum;
  }

  private static long scalar(Object value, Digest digest) {
    if (value instanceof String) {
      return digest.of((String) value);
    }
    if (value instanceof Double) {
      return Digest.of(((Double) value).doubleValue());
    }
    if (value instanceof BigDecimal) {
      return Digest.of(((BigDecimal) value).unscaledValue().longValue());
    }
    if (value instanceof LocalDate) {
      return Digest.of(((LocalDate) value).toEpochDay());
    }
    if (value instanceof Timestamp) {
      return Digest.of(
          ((Timestamp) value).toLocalDateTime().toInstant(ZoneOffset.UTC).toEpochMilli());
    }
    return Digest.of(
        value instanceof Number ? ((Number) value).longValue() : value.equals(true) ? 1 : 0);
  }
}
