package io.propolis.avro;

import io.propolis.core.batch.TableFormat;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.PropolisInputFormat;

/** Reads Avro container files. */
public final class AvroInputFormat extends PropolisInputFormat {
  @Override
  protected TableFormat define(HiveTable table) {
    return new HiveAvroTable(table).forReading();
  }
}
