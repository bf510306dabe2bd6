package io.propolis.spark.drift;

import org.apache.spark.sql.types.DataType;

/** Spark 4's VARIANT. */
public final class Variants {
  private Variants() {}

  public static boolean is(DataType type) {
    return type.typeName().equals("variant");
  }

  public static DataType type() {
    return DataType.fromJson("\"variant\"");
  }

  /** Its value and its metadata. Of a repeated key the last counts, as in any other column. */
  public static byte[][] parse(String json) {
    Object variant =
        ByName.callStatic("org.apache.spark.types.variant.VariantBuilder", "parseJson", json, true);
    return new byte[][] {
      (byte[]) ByName.call(variant, "getValue"), (byte[]) ByName.call(variant, "getMetadata")
    };
  }
}
