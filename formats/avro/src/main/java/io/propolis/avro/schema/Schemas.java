package io.propolis.avro.schema;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.propolis.core.text.Excerpt;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Parses schemas as leniently as Hive does, and answers questions about their shape. */
public final class Schemas {
  /** Plans are made by recursion over a schema. */
  private static final int MAX_HEIGHT = 1000;

  private Schemas() {}

  /**
   * Takes invalid or missing names, and invalid defaults. Throws {@link IllegalArgumentException}
   * with the reason.
   */
  public static Schema parse(String json) {
    return parse(json, lenientParser());
  }

  /** The text of a schema, with the types that it takes from the earlier ones written into it. */
  public static String inlined(List<String> referenced, String json) {
    Schema.Parser parser = lenientParser();
    referenced.forEach(text -> parse(text, parser));
    Schema schema = parse(json, parser);
    return referenced.isEmpty() ? json : schema.toString();
  }

  private static Schema.Parser lenientParser() {
    return new Schema.Parser().setValidate(false).setValidateDefaults(false);
  }

  private static Schema parse(String json, Schema.Parser parser) {
    String text = json.startsWith("\ufeff") ? json.substring(1) : json;
    Schema schema;
    try {
      schema = parser.parse(text);
    } catch (RuntimeException e) {
      String named = Nameless.withNames(text);
      if (named != null) {
        return parse(named);
      }
      Throwable cause = e.getCause() instanceof JsonProcessingException ? e.getCause() : e;
      String reason = String.valueOf(cause.getMessage()).replaceAll("\\[Source: [^;]*; |\\s+", " ");
      throw new IllegalArgumentException(
          Excerpt.printable(reason.length() > 200 ? reason.substring(0, 200) + "..." : reason), e);
    }
    height(schema, new IdentityHashMap<>(), 0);
    return schema;
  }

  private static int height(Schema schema, IdentityHashMap<Schema, Integer> known, int depth) {
    Integer height = known.get(schema);
    if (height == null && depth <= MAX_HEIGHT) {
      // While a record is being measured, a reference back to it counts for nothing.
      known.put(schema, 0);
      height = 0;
      for (Schema child : children(schema)) {
        height = Math.max(height, 1 + height(child, known, depth + 1));
      }
      known.put(schema, height);
    }
    if (height == null || depth + height > MAX_HEIGHT) {
      throw new IllegalArgumentException("its types are nested more than " + MAX_HEIGHT + " deep");
    }
    return height;
  }

  public static List<Schema> children(Schema schema) {
    switch (schema.getType()) {
      case RECORD:
        return schema.getFields().stream().map(Schema.Field::schema).collect(toList());
      case ARRAY:
        return Collections.singletonList(schema.getElementType());
      case MAP:
        return Collections.singletonList(schema.getValueType());
      case UNION:
        return schema.getTypes();
      default:
        return Collections.emptyList();
    }
  }

  /** A union's branches but null; of any other schema, itself. */
  public static List<Schema> valueBranches(Schema schema) {
    return (schema.isUnion() ? schema.getTypes().stream() : Stream.of(schema))
        .filter(branch -> branch.getType() != Schema.Type.NULL)
        .collect(toList());
  }

  /** The one branch that is not null, if there is just one; else the schema itself. */
  public static Schema withoutNull(Schema schema) {
    List<Schema> branches = valueBranches(schema);
    return branches.size() == 1 ? branches.get(0) : schema;
  }

  /** The index of a union's null branch, or -1. */
  public static int nullBranch(Schema union) {
    for (int i = 0; i < union.getTypes().size(); i++) {
      if (union.getTypes().get(i).getType() == Schema.Type.NULL) {
        return i;
      }
    }
    return -1;
  }

  public static boolean allowsNull(Schema schema) {
    return schema.isUnion() ? nullBranch(schema) >= 0 : schema.getType() == Schema.Type.NULL;
  }

  /** Whether a schema is a union of null and one other type. */
  public static boolean isOptional(Schema schema) {
    return schema.isUnion() && schema.getTypes().size() == 2 && nullBranch(schema) >= 0;
  }

  /** Whether values take no bytes, so that the size of a block says nothing about their number. */
  public static boolean isZeroWidth(Schema schema) {
    return isZeroWidth(schema, new IdentityHashMap<>());
  }

  private static boolean isZeroWidth(Schema schema, IdentityHashMap<Schema, Boolean> known) {
    if (schema.getType() != Schema.Type.RECORD) {
      return schema.getType() == Schema.Type.NULL
          || (schema.getType() == Schema.Type.FIXED && schema.getFixedSize() == 0);
    }
    Boolean empty = known.putIfAbsent(schema, false);
    if (empty == null) {
      empty = true;
      for (Schema.Field field : schema.getFields()) {
        empty = empty && isZeroWidth(field.schema(), known);
      }
      known.put(schema, empty);
    }
    return empty;
  }
}
