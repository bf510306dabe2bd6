package io.propolis.avro.value;

import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.Schemas;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;

/**
 * What makes two schemas equal: their canonical form, and their logical types, which that leaves
 * out.
 */
public final class SchemaIdentity {
  private SchemaIdentity() {}

  public static String of(Schema schema) {
    StringBuilder identity = new StringBuilder(SchemaNormalization.toParsingForm(schema));
    appendMeaning(schema, Collections.newSetFromMap(new IdentityHashMap<>()), identity);
    return identity.toString();
  }

  private static void appendMeaning(Schema schema, Set<Schema> seen, StringBuilder identity) {
    Logical logical = Logical.of(schema);
    identity.append(' ').append(logical);
    if (logical != Logical.NONE) {
      identity.append(
          Arrays.asList(
              Logical.precision(schema), Logical.scale(schema), Logical.maxLength(schema)));
    }
    if (seen.add(schema)) {
      for (Schema child : Schemas.children(schema)) {
        appendMeaning(child, seen, identity);
      }
    }
  }
}
