package io.propolis.spark;

import io.propolis.spark.table.Format;

/** {@code USING propolis_avro}. */
public final class AvroSource extends PropolisSource {
  public AvroSource() {
    super(Format.AVRO);
  }
}
