package io.propolis.avro.blob;

import io.propolis.core.hive.PropolisStorageFormat;
import org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat;

/**
 * {@code STORED AS PROPOLIS_BLOB}. Hive wants an output format even for a table that is never
 * written.
 */
public final class BlobStorageFormat extends PropolisStorageFormat {
  public BlobStorageFormat() {
    super(
        "PROPOLIS_BLOB",
        BlobSerDe.class,
        BlobInputFormat.class,
        HiveIgnoreKeyTextOutputFormat.class);
  }
}
