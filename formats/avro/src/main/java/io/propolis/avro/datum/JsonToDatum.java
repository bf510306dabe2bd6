package io.propolis.avro.datum;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.table.Limits;
import io.propolis.core.text.Excerpt;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.util.internal.Accessor;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON as an Avro value. Unlike Avro's own decoder it follows the value rules and drops no
 * key: what does not fit is a {@link DatumException} that names the place. It belongs to one
 * thread.
 */
public final class JsonToDatum {
  /** Trying the branches of nested unions could take exponential time. */
  private static final int MAX_STEPS_PER_CHARACTER = 200;

  private final JsonFlavor flavor;
  private final WriterClock clock;
  private final Limits limits;
  private final boolean rounds;
  private final JsonTree parser;
  private final IdentityHashMap<Schema, TextToDatum> scalars = new IdentityHashMap<>();
  private final IdentityHashMap<Schema.Field, Optional<byte[]>> defaults = new IdentityHashMap<>();
  private final Deque<Object> path = new ArrayDeque<>();
  private String failure = "";
  private int failureDepth;
  private long steps;

  /**
   * Whether a scalar must be of its schema's own JSON type, as the specification asks of defaults.
   */
  private boolean strict;

  /** A decimal is rounded to its scale only if it {@code rounds}: a table refuses to write that. */
  public JsonToDatum(JsonFlavor flavor, WriterClock clock, Limits limits, boolean rounds) {
    this.rounds = rounds;
    this.flavor = flavor;
    this.clock = clock;
    this.limits = limits;
    this.parser = new JsonTree(limits);
  }

  /** The bytes of a field's default, or null if it has none or an invalid one. */
  public static byte @Nullable [] defaultOf(Schema.Field field, Limits limits) {
    return defaultOf(field, limits, 0);
  }

  private static byte @Nullable [] defaultOf(Schema.Field field, Limits limits, int depth) {
    if (!field.hasDefaultValue()) {
      return null;
    }
    JsonToDatum encoder = new JsonToDatum(JsonFlavor.DEFAULT, WriterClock.ISO, limits, false);
    // A default can ask for itself, and the path's length is what ends that.
    encoder.path.addAll(Collections.nCopies(depth, ""));
    DatumOutput out = new DatumOutput();
    for (boolean strictly : new boolean[] {true, false}) {
      encoder.strict = strictly;
      out.bytes().reset();
      if (encoder.tryWrite(field.schema(), defaultText(field), out)) {
        return out.bytes().toByteArray();
      }
    }
    return null;
  }

  public static String defaultText(Schema.Field field) {
    return Accessor.defaultValue(field).toString();
  }

  public void write(Schema schema, String json, DatumOutput out) {
    path.clear();
    if (!tryWrite(schema, json, out)) {
      throw new DatumException(failure);
    }
  }

  private boolean tryWrite(Schema schema, String json, DatumOutput out) {
    failureDepth = -1;
    steps = MAX_STEPS_PER_CHARACTER * (json.length() + 100L);
    return value(schema, parser.parse(json), out);
  }

  private boolean value(Schema schema, @Nullable Object value, DatumOutput out) {
    if (--steps < 0) {
      throw new DatumException("the JSON could belong to too many branches of the schema's unions");
    }
    if (path.size() > limits.depth()) {
      throw new DatumException(limits.tooDeep());
    }
    if (out.bytes().length() > limits.recordBytes()) {
      throw new DatumException(limits.tooLarge("the value"));
    }
    boolean fits;
    switch (schema.getType()) {
      case NULL:
        fits = value == null;
        break;
      case UNION:
        fits =
            flavor == JsonFlavor.AVRO ? taggedUnion(schema, value, out) : union(schema, value, out);
        break;
      case RECORD:
        fits = value instanceof Map && record(schema, (Map<?, ?>) value, out);
        break;
      case MAP:
        fits = value instanceof Map && map(schema.getValueType(), (Map<?, ?>) value, out);
        break;
      case ARRAY:
        fits = value instanceof List && array(schema.getElementType(), (List<?>) value, out);
        break;
      default:
        fits =
            value != null
                && !(value instanceof Map)
                && !(value instanceof List)
                && (!strict || isOwnKind(schema, value))
                && scalar(schema, value, out);
    }
    return fits || fail(describe(value) + " does not fit " + Excerpt.of(schema.getName()));
  }

  private static boolean isOwnKind(Schema schema, Object value) {
    switch (schema.getType()) {
      case BOOLEAN:
        return value instanceof Boolean;
      case INT:
      case LONG:
        return value instanceof JsonTree.Numeral && value.toString().matches("-?[0-9]+");
      case FLOAT:
      case DOUBLE:
        return value instanceof JsonTree.Numeral;
      default:
        return value instanceof String;
    }
  }

  private boolean scalar(Schema schema, Object value, DatumOutput out) {
    Logical logical = flavor == JsonFlavor.PLAIN ? Logical.of(schema) : Logical.NONE;
    boolean binary = schema.getType() == Schema.Type.BYTES || schema.getType() == Schema.Type.FIXED;
    if (binary && logical == Logical.NONE) {
      byte[] bytes = value instanceof String ? bytesOf((String) value) : null;
      return bytes != null && out.writeBytes(DatumInput.fixedSize(schema), bytes);
    }
    // A number in a date or time is the count that the schema stores.
    if (value instanceof JsonTree.Numeral && !binary && logical != Logical.NONE) {
      return new TextToDatum(schema, Logical.NONE, clock, false).write(value.toString(), out);
    }
    return scalars
        .computeIfAbsent(schema, key -> new TextToDatum(key, logical, clock, rounds))
        .write(value.toString(), out);
  }

  private byte @Nullable [] bytesOf(String text) {
    if (flavor != JsonFlavor.PLAIN) {
      return ISO_8859_1.newEncoder().canEncode(text) ? text.getBytes(ISO_8859_1) : null;
    }
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private boolean record(Schema schema, Map<?, ?> members, DatumOutput out) {
    for (Object key : members.keySet()) {
      if (flavor != JsonFlavor.DEFAULT && schema.getField((String) key) == null) {
        return fail("the schema has no field " + Excerpt.of((String) key));
      }
    }
    for (Schema.Field field : schema.getFields()) {
      Optional<byte[]> byDefault =
          members.containsKey(field.name())
              ? Optional.empty()
              : defaults.computeIfAbsent(
                  field, key -> Optional.ofNullable(defaultOf(key, limits, path.size() + 1)));
      if (byDefault.isPresent()) {
        out.writeBytes(byDefault.get().length, byDefault.get());
      } else if (!child(field.name(), field.schema(), members.get(field.name()), out)) {
        return false;
      }
    }
    return true;
  }

  private boolean map(Schema values, Map<?, ?> members, DatumOutput out) {
    if (!members.isEmpty()) {
      out.writeLong(members.size());
    }
    for (Map.Entry<?, ?> member : members.entrySet()) {
      String key = (String) member.getKey();
      if (!out.writeBytes(-1, key.getBytes(UTF_8)) || !child(key, values, member.getValue(), out)) {
        return false;
      }
    }
    out.writeLong(0);
    return true;
  }

  private boolean array(Schema items, List<?> elements, DatumOutput out) {
    if (!elements.isEmpty()) {
      out.writeLong(elements.size());
    }
    for (int i = 0; i < elements.size(); i++) {
      if (!child(i, items, elements.get(i), out)) {
        return false;
      }
    }
    out.writeLong(0);
    return true;
  }

  private boolean child(Object step, Schema schema, @Nullable Object value, DatumOutput out) {
    path.addLast(step);
    boolean fits = value(schema, value, out);
    path.removeLast();
    return fits;
  }

  private boolean taggedUnion(Schema union, @Nullable Object value, DatumOutput out) {
    if (value == null) {
      return Schemas.nullBranch(union) >= 0 && branch(union, Schemas.nullBranch(union), null, out);
    }
    if (!(value instanceof Map) || ((Map<?, ?>) value).size() != 1) {
      return false;
    }
    Map.Entry<?, ?> tagged = ((Map<?, ?>) value).entrySet().iterator().next();
    Integer index = union.getIndexNamed((String) tagged.getKey());
    return index != null && branch(union, index, tagged.getValue(), out);
  }

  /**
   * A default takes the first branch that it matches. Other values try the branches from the one
   * that keeps them best to the one that converts them most.
   */
  private boolean union(Schema union, @Nullable Object value, DatumOutput out) {
    for (int distance = 0; distance <= 2; distance++) {
      for (int i = 0; i < union.getTypes().size(); i++) {
        if ((strict ? 0 : distance(union.getTypes().get(i), value)) == distance
            && branch(union, i, value, out)) {
          return true;
        }
      }
    }
    // An empty string is NULL in every type but text and binary.
    return flavor == JsonFlavor.PLAIN && "".equals(value) && union(union, null, out);
  }

  private int distance(Schema branch, @Nullable Object value) {
    Logical logical = flavor == JsonFlavor.PLAIN ? Logical.of(branch) : Logical.NONE;
    boolean numeral = value instanceof JsonTree.Numeral;
    switch (branch.getType()) {
      case BOOLEAN:
        return value instanceof Boolean ? 0 : 2;
      case STRING:
      case ENUM:
        return value instanceof String ? 0 : 2;
      case INT:
      case LONG:
        return logical == Logical.NONE
            ? (numeral && !String.valueOf(value).contains(".") ? 0 : 2)
            : (numeral ? 2 : 0);
      case FLOAT:
        return numeral ? 1 : 2;
      case DOUBLE:
        return numeral ? (String.valueOf(value).matches("-?[0-9]+") ? 1 : 0) : 2;
      case BYTES:
      case FIXED:
        return logical.isDecimal() == numeral ? 1 : 2;
      default:
        return 0;
    }
  }

  private boolean branch(Schema union, int index, @Nullable Object value, DatumOutput out) {
    int mark = out.bytes().length();
    String earlierFailure = failure;
    int earlierDepth = failureDepth;
    out.writeLong(index);
    boolean fits = value(union.getTypes().get(index), value, out);
    if (!fits) {
      out.bytes().setLength(mark);
    }
    boolean rightKind =
        value instanceof Map && union.getTypes().get(index).getType() == Schema.Type.RECORD;
    if (fits || (!rightKind && failureDepth == path.size())) {
      // A branch of the wrong kind explains nothing.
      failure = earlierFailure;
      failureDepth = earlierDepth;
    }
    return fits;
  }

  /** Keeps the deepest reason, which is the most exact. */
  private boolean fail(String why) {
    if (path.size() > failureDepth) {
      failureDepth = path.size();
      failure =
          "at "
              + Excerpt.of(
                  "$"
                      + path.stream()
                          .map(step -> step instanceof Integer ? "[" + step + "]" : "." + step)
                          .collect(joining()))
              + ", "
              + why;
    }
    return false;
  }

  private static String describe(@Nullable Object value) {
    if (value instanceof Map || value instanceof List) {
      return value instanceof Map ? "an object" : "an array";
    }
    return value == null
        ? "a null or missing value"
        : Excerpt.of(value instanceof String ? "\"" + value + "\"" : value.toString());
  }
}
