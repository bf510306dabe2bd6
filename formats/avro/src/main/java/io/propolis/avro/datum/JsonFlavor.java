package io.propolis.avro.datum;

/** The ways to spell an Avro value in JSON. */
public enum JsonFlavor {
  /** Unions unwrapped, logical types readable, and bytes as base64. */
  PLAIN,
  /**
   * The specification's encoding: unions tagged, logical types ignored, a character for each byte.
   */
  AVRO,
  /** A field's default: as {@link #AVRO}, but with unions unwrapped. */
  DEFAULT
}
