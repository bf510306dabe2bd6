package io.propolis.core.scan;

import io.propolis.core.io.ByteSource;
import io.propolis.core.table.Table;
import java.io.IOException;

/** A table whose files have one format. Immutable, so that readers on any thread can share it. */
public interface TableFormat {
  Table table();

  /**
   * Reads the records that belong to a range of bytes. Ranges that tile a file give each record
   * once.
   */
  RecordCursor open(ByteSource file, long start, long length) throws IOException;
}
