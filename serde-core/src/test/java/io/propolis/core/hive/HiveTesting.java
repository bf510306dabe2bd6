package io.propolis.core.hive;

import io.propolis.core.io.ByteSource;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Table;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.testing.Tables;
import io.propolis.core.testing.Values;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import io.propolis.core.vector.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** Tables and rows in the forms that Hive has. */
public final class HiveTesting {
  private HiveTesting() {}

  /** As Hive hands them to a SerDe. */
  public static Properties forHive(String columns, String... properties) {
    Properties all = new Properties();
    HiveTable.declareColumns(all, TypeParser.parse("struct<" + columns + ">"));
    all.putAll(Tables.pairs(properties));
    return all;
  }

  /**
   * Reads in row mode with no hints, and takes the writables back as a SerDe would to write them.
   */
  public static List<List<Object>> rows(TableFormat format, MemoryFile file) throws IOException {
    Table table = format.table();
    ColumnType type = table.row().type();
    VectorAssigner assigner = new VectorAssigner(table.row(), HiveTypes.inspector(type), table);
    StructColumnVector vectors = (StructColumnVector) Vectors.create(type, 1);
    List<List<Object>> rows = new ArrayList<>();
    eachRow(
        format,
        file,
        file.length(),
        row -> {
          Vectors.rewind(vectors, 0);
          assigner.assign(row, vectors, 0);
          rows.add(Values.row(type, vectors.fields, 0));
        });
    return rows;
  }

  /** Gives each row as Hive gets it in row mode. */
  public static void eachRow(
      TableFormat format, ByteSource file, long length, Consumer<List<Object>> rows)
      throws IOException {
    try (RecordCursor cursor = format.open(file, 0, length)) {
      LazyRow row = new LazyRow(format.table(), cursor, new Configuration(false), Scans.IGNORE);
      while (row.next()) {
        rows.accept(row.values());
      }
    }
  }
}
