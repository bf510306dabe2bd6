package io.propolis.avro.decode;

import io.propolis.core.type.Column;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** How one field of a struct is filled. */
final class FieldDecoder {
  /** Null if the file lacks the field. Then the decoder takes no input. */
  final Schema.@Nullable Field source;

  final Column target;
  final ValueDecoder decoder;

  FieldDecoder(Schema.@Nullable Field source, Column target, ValueDecoder decoder) {
    this.source = source;
    this.target = target;
    this.decoder = decoder;
  }
}
