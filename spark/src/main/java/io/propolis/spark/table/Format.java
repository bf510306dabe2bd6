package io.propolis.spark.table;

import java.util.Locale;

/** The formats that have a data source. */
public enum Format {
  JSON,
  AVRO;

  /** What USING calls it. */
  public String shortName() {
    return "propolis_" + name().toLowerCase(Locale.ROOT);
  }
}
