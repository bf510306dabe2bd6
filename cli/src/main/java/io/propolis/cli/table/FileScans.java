package io.propolis.cli.table;

import io.propolis.cli.files.Source;
import io.propolis.core.cast.CastCursor;
import io.propolis.core.cast.Casts;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.PartitionName;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.Audit;
import io.propolis.core.table.Table;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Scans files as a table that has the records' columns first, and then those that folders fill. */
public final class FileScans {
  private static final ColumnType STRING = ColumnType.of(Kind.STRING);

  private final TableFormat records;
  private final Table table;
  private final Function<Source.DataFile, List<PartitionName>> foldersOf;

  FileScans(
      TableFormat records, Table table, Function<Source.DataFile, List<PartitionName>> foldersOf) {
    this.records = records;
    this.table = table;
    this.foldersOf = foldersOf;
  }

  public Column row() {
    return table.row();
  }

  /** Reads the file from {@code bytes}, which may watch its progress. */
  public Scan open(ScanRequest request, Source.DataFile file, ByteSource bytes) throws IOException {
    List<CastCursor.Cast> casts = new ArrayList<>();
    for (PartitionName folder : foldersOf.apply(file)) {
      casts.add(
          constant(
              folder, table.row().child(records.table().row().children().size() + casts.size())));
    }
    RecordCursor cursor = records.open(bytes, 0, file.length());
    return request.over(table, casts.isEmpty() ? cursor : new CastCursor(cursor, casts));
  }

  private CastCursor.Cast constant(PartitionName folder, Column target) {
    Audit audit = table.audit();
    if (audit != null) {
      audit.filled(target);
    }
    Casts casts = new Casts(table, target);
    ColumnVector value = Vectors.create(STRING, 1);
    if (folder.isNull()) {
      Vectors.setNull(value, 0);
    } else {
      casts.sinkOf(STRING).putText(value, 0, folder.value());
    }
    Column text = Column.alone(target.name(), STRING);
    return new CastCursor.Cast(text, value, target, casts, casts.of(text, target.type()));
  }
}
