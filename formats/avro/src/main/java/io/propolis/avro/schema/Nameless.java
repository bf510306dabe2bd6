package io.propolis.avro.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Gives names to the records that some writers leave without one. */
public final class Nameless {
  private static final String PREFIX = "propolis_nameless_";
  private static final ObjectMapper JSON = new ObjectMapper();

  private int count;

  private Nameless() {}

  public static boolean is(Schema schema) {
    return schema.getType() == Schema.Type.RECORD && schema.getName().startsWith(PREFIX);
  }

  /** Gives null if the text is not JSON, or all its records have names. */
  static @Nullable String withNames(String schema) {
    try {
      JsonNode tree = JSON.readTree(schema);
      Nameless walk = new Nameless();
      walk.visit(tree);
      return walk.count == 0 ? null : tree.toString();
    } catch (JsonProcessingException e) {
      return null;
    }
  }

  private void visit(JsonNode type) {
    if (type.isArray()) {
      type.forEach(this::visit);
    } else if (type.isObject()) {
      if (type.path("type").asText().equals("record") && type.path("name").asText("").isEmpty()) {
        ((ObjectNode) type).put("name", PREFIX + count++);
      }
      type.path("fields").forEach(field -> visit(field.path("type")));
      visit(type.path("items"));
      visit(type.path("values"));
    }
  }
}
