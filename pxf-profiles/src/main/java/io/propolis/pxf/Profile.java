package io.propolis.pxf;

import io.propolis.core.TableException;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.write.AvroFileFormat;
import io.propolis.pxf.write.FileFormat;
import io.propolis.pxf.write.JsonFileFormat;
import java.io.IOException;

/** The three kinds of source, free of either PXF's classes. */
public enum Profile {
  AVRO,
  JSON,
  HIVE;

  public FileFormat fileFormat(ExternalTable table) throws IOException {
    if (this == HIVE) {
      throw new TableException(
          "Hive tables cannot be written. Write files with propolis:avro or propolis:json");
    }
    return this == AVRO ? new AvroFileFormat(table) : new JsonFileFormat(table);
  }
}
