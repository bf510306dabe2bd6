package io.propolis.avro.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumToJson;
import io.propolis.avro.datum.JsonFlavor;
import io.propolis.avro.datum.Skipper;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.path.KeyMatch;
import io.propolis.core.path.KeyRules;
import io.propolis.core.path.PathStep;
import io.propolis.core.path.PathTree;
import io.propolis.core.text.Utf8;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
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
    List<String> found = new ArrayList<>();
    PathTree<Schema> tree = new PathTree<>(KeyRules.ANY_CASE);
    tree.add(
        path,
        (schema, start) -> {
          if (start != PathTree.MISSING) {
            in.reset(in.buffer(), start, in.limit());
            found.add(
                counted(
                    in,
                    printers
                        .computeIfAbsent(
                            schema, key -> new DatumToJson(key, JsonFlavor.PLAIN, WriterClock.ISO))
                        .printExactly(in)
                        .text()));
            requireEndIf(path.isEmpty(), in);
          }
        });
    tree.evaluate(
        (schema, start, node) -> {
          in.reset(in.buffer(), start, in.limit());
          offerChildren(in, branch(in, schema), node);
          requireEndIf(node == tree, in);
        },
        root,
        in.position());
    return found;
  }

  private static void requireEndIf(boolean wholeValue, DatumInput in) {
    if (wholeValue) {
      in.requireEnd();
    }
  }

  private void offerChildren(DatumInput in, Schema schema, PathTree<Schema> node) {
    forEachChild(
        in,
        schema,
        (key, child) -> {
          if (key instanceof Integer) {
            node.offerElement((Integer) key, child, in.position());
          } else {
            KeyMatch match = node.keys().match((String) key);
            boolean counts = match.rank == KeyMatch.EXACT || schema.getType() == Schema.Type.RECORD;
            node.offerMember(counts ? match : KeyMatch.UNKNOWN, (String) key, child, in.position());
          }
          skip(in, child);
        });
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
