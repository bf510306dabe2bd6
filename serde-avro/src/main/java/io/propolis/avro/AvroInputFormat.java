package io.propolis.avro;

import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.PropolisInputFormat;
import io.propolis.core.scan.TableFormat;
import org.apache.hadoop.mapred.FileSplit;

/** Reads Avro container files. */
public final class AvroInputFormat extends PropolisInputFormat {
  @Override
  protected TableFormat define(HiveTable table, FileSplit split) {
    return new HiveAvroTable(table).forReading();
  }
}
