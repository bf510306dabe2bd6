package io.propolis.avro;

import io.propolis.core.hive.PropolisStorageFormat;

/** {@code STORED AS PROPOLIS_AVRO}. */
public final class AvroStorageFormat extends PropolisStorageFormat {
  public AvroStorageFormat() {
    super("PROPOLIS_AVRO", AvroSerDe.class, AvroInputFormat.class, AvroOutputFormat.class);
  }
}
