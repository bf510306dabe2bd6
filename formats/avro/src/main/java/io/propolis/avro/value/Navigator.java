package io.propolis.avro.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumToJson;
import io.propolis.avro.datum.JsonFlavor;
import io.propolis.avro.datum.Skipper;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.path.KeyMatch;
import io.propolis.core.path.KeyMatcher;
import io.propolis.core.path.KeyRules;
import io.propolis.core.path.PathStep;
import io.propolis.core.text.Utf8;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/** Finds its way through the values of one schema, by path or to list the paths. */
public final class Navigator {
  private static final Pattern PLAIN_KEY = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_]*");

  /**
   * Called at a value inside a container, which it must take. The key is a String or an Integer.
   */
  private interface ChildVisitor {
    void visit(Object key, Schema schema);
  }

  private final Schema root;
  private final Skipper.Planner planner = new Skipper.Planner();
  private final IdentityHashMap<Schema, Skipper> skippers = new IdentityHashMap<>();
  private final IdentityHashMap<Schema, DatumToJson> printers = new IdentityHashMap<>();
  private long characters;

  public Navigator(Schema root) {
    this.root = root;
  }

  /**
   * The values at a path, each as JSON. A field's name may differ in letter case; a map's key may
   * not.
   */
  public List<String> find(DatumInput in, List<PathStep> path) {
    characters = 0;
    List<String> found = find(in, root, path);
    in.requireEnd();
    return found;
  }

  private List<String> find(DatumInput in, Schema declared, List<PathStep> path) {
    Schema schema = branch(in, declared);
    if (path.isEmpty()) {
      return Collections.singletonList(
          counted(
              in,
              printers
                  .computeIfAbsent(
                      schema, key -> new DatumToJson(key, JsonFlavor.PLAIN, WriterClock.ISO))
                  .printExactly(in)
                  .text()));
    }
    PathStep step = path.get(0);
    KeyMatcher keys =
        step.intoObject() && !step.isWildcard()
            ? KeyMatcher.of(
                step.key(),
                schema.getType() == Schema.Type.RECORD ? KeyRules.ANY_CASE : KeyRules.EXACT)
            : null;
    int[] bestRank = {0};
    Map<Object, List<String>> byKey = new LinkedHashMap<>();
    forEachChild(
        in,
        schema,
        (key, child) -> {
          boolean taken =
              key instanceof Integer ? step.takesIndex((Integer) key) : step.intoObject();
          if (taken && keys != null) {
            KeyMatch match = keys.match(key.toString());
            taken = match.isTaken() && match.rank >= bestRank[0];
            bestRank[0] = Math.max(bestRank[0], match.rank);
          }
          if (taken) {
            byKey.put(
                step.isWildcard() ? key : step, find(in, child, path.subList(1, path.size())));
          } else {
            skip(in, child);
          }
        });
    return byKey.values().stream().flatMap(List::stream).collect(toList());
  }

  /** The path of everything inside the value, in the order that it is stored. */
  public Set<String> paths(DatumInput in) {
    characters = 0;
    Set<String> paths = new LinkedHashSet<>();
    addPaths(in, root, "$", paths);
    in.requireEnd();
    return paths;
  }

  private void addPaths(DatumInput in, Schema declared, String path, Set<String> paths) {
    forEachChild(
        in,
        branch(in, declared),
        (key, child) -> {
          String step =
              key instanceof Integer
                  ? "[" + key + "]"
                  : PLAIN_KEY.matcher((String) key).matches()
                      ? "." + key
                      : "['" + ((String) key).replaceAll("[\\\\']", "\\\\$0") + "']";
          paths.add(counted(in, path + step));
          addPaths(in, child, path + step, paths);
        });
  }

  private static Schema branch(DatumInput in, Schema schema) {
    return schema.isUnion()
        ? schema.getTypes().get(in.readIndex(schema.getTypes().size()))
        : schema;
  }

  private void forEachChild(DatumInput in, Schema schema, ChildVisitor visitor) {
    if (schema.getType() != Schema.Type.RECORD
        && schema.getType() != Schema.Type.ARRAY
        && schema.getType() != Schema.Type.MAP) {
      skip(in, schema);
      return;
    }
    in.enter();
    if (schema.getType() == Schema.Type.RECORD) {
      for (Schema.Field field : schema.getFields()) {
        visitor.visit(field.name(), field.schema());
      }
    } else {
      boolean map = schema.getType() == Schema.Type.MAP;
      Schema item = map ? schema.getValueType() : schema.getElementType();
      boolean zeroWidth = !map && Schemas.isZeroWidth(item);
      int index = 0;
      for (int count = in.readItemCount(zeroWidth);
          count > 0;
          count = in.readItemCount(zeroWidth)) {
        for (int i = 0; i < count; i++) {
          visitor.visit(map ? readKey(in) : (Object) index++, item);
        }
      }
    }
    in.leave();
  }

  private static String readKey(DatumInput in) {
    int start = in.take(in.readLong());
    if (!Utf8.isValid(in.buffer(), start, in.position() - start)) {
      throw new DatumException("a map's key is not UTF-8");
    }
    return new String(in.buffer(), start, in.position() - start, UTF_8);
  }

  private void skip(DatumInput in, Schema schema) {
    skippers.computeIfAbsent(schema, planner::of).skip(in);
  }

  /** Charges each piece of the result for the objects around its text, too. */
  private String counted(DatumInput in, String text) {
    characters += text.length() + 100L;
    if (characters > in.limits().recordBytes()) {
      throw new DatumException(in.limits().tooLarge("the result"));
    }
    return text;
  }
}
