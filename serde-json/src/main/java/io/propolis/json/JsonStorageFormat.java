package io.propolis.json;

import io.propolis.core.hive.PropolisStorageFormat;

/** {@code STORED AS PROPOLIS_JSON}. */
public final class JsonStorageFormat extends PropolisStorageFormat {
  public JsonStorageFormat() {
    super("PROPOLIS_JSON", JsonSerDe.class, JsonInputFormat.class, JsonOutputFormat.class);
  }
}
