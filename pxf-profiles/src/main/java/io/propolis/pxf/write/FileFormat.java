package io.propolis.pxf.write;

import io.propolis.core.table.Table;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** How one segment's rows become a file. */
public interface FileFormat {
  /** Takes rows, and is closed when they end. */
  interface Output extends Closeable {
    void write(ColumnVector[] columns) throws IOException;
  }

  /** The columns to fill. */
  Table table();

  /** For each of the external table's columns, the one that it fills. */
  default int[] positions() {
    return IntStream.range(0, table().row().children().size()).toArray();
  }

  String extension();

  /** Takes over the stream. */
  Output open(OutputStream file) throws IOException;
}
