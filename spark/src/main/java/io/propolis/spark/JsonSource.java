package io.propolis.spark;

import io.propolis.spark.table.Format;

/** {@code USING propolis_json}. */
public final class JsonSource extends PropolisSource {
  public JsonSource() {
    super(Format.JSON);
  }
}
