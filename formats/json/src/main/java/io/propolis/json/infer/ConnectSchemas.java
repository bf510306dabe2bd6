package io.propolis.json.infer;

import static java.util.stream.Collectors.toList;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.table.Limits;
import io.propolis.core.time.ConnectTime;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The units of time that Kafka Connect's envelope states. Each of its records has a {@code schema}
 * that describes its {@code payload}.
 */
final class ConnectSchemas implements Serializable {
  private static final long serialVersionUID = 1L;

  static final String KEY = "schema";

  private static final int MAX_PLACES = 100_000;

  /** The name of each whole number's schema. It is empty if there is none, or records disagree. */
  private final HashMap<List<String>, String> names = new HashMap<>();

  private byte[] last = new byte[0];

  /** Takes a value whose syntax is right. */
  void add(byte[] bytes, int start, int end) {
    if (!ByteBuffer.wrap(last).equals(ByteBuffer.wrap(bytes, start, end - start))) {
      last = Arrays.copyOfRange(bytes, start, end);
      JsonScanner in = new JsonScanner(Limits.DEFAULT.withDepth(Integer.MAX_VALUE));
      in.load(last, 0, last.length);
      read(in, "payload").forEach(this::put);
    }
  }

  void addAll(ConnectSchemas other) {
    other.names.forEach(this::put);
  }

  private void put(List<String> keys, String name) {
    if (names.size() < MAX_PLACES || names.containsKey(keys)) {
      names.merge(keys, name, (known, other) -> known.equals(other) ? known : "");
    }
  }

  @Nullable ConnectTime timeAt(List<String> keys) {
    return ConnectTime.named(names.get(keys));
  }

  /** Gives the names by their keys, from that of this schema on: its own, or else {@code key}. */
  private static Map<List<String>, String> read(JsonScanner in, @Nullable String key) {
    Map<String, String> texts = new HashMap<>();
    Map<List<String>, String> inside = new HashMap<>();
    if (in.peek() != '{') {
      in.skipValue();
      return inside;
    }
    for (boolean more = in.open('}'); more; more = in.more('}')) {
      String member = String.valueOf(in.readKey());
      in.expect(':');
      if (in.peek() == '"') {
        texts.put(member, String.valueOf(in.readKey()));
      } else if (member.equals("fields") && in.peek() == '[') {
        for (boolean field = in.open(']'); field; field = in.more(']')) {
          inside.putAll(read(in, null));
        }
      } else if (member.equals("items") || member.equals("values")) {
        inside.putAll(read(in, null));
      } else {
        in.skipValue();
      }
    }
    if (texts.getOrDefault("type", "").startsWith("int")) {
      inside.put(Collections.emptyList(), texts.getOrDefault("name", ""));
    }
    String own = key != null ? key : texts.get("field");
    Map<List<String>, String> found = new HashMap<>();
    inside.forEach(
        (keys, name) ->
            found.put(
                own == null ? keys : Stream.concat(Stream.of(own), keys.stream()).collect(toList()),
                name));
    return found;
  }
}
