package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.PlainJson;
import io.propolis.core.path.KeyMatch;
import io.propolis.core.path.KeyMatcher;
import io.propolis.core.text.Excerpt;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Remembers how each key of one kind of object was spelled, what it matched and which key came
 * after it. Most keys are then recognised by comparing three words, and the rest by one hash.
 */
public final class KeyTable {
  /** Bounds the table when keys are data. Keys past these bounds are matched anew each time. */
  private static final int MAX_UNKNOWN_KEYS = 4096;

  private static final int MAX_KEY_BYTES = 1024;
  private static final int MAX_PROBES = 16;

  /**
   * Stands before an object's first key. Until it learns what follows, it predicts the empty key.
   */
  public final Key start;

  private final KeyMatcher matcher;
  private final BiConsumer<String, KeyMatch> onNewKey;
  private final int maxKeys;
  private @Nullable Key[] slots = new Key[16];
  private int keys;

  public KeyTable(KeyMatcher matcher) {
    this(matcher, (key, match) -> {});
  }

  KeyTable(KeyMatcher matcher, BiConsumer<String, KeyMatch> onNewKey) {
    this.matcher = matcher;
    this.onNewKey = onNewKey;
    this.maxKeys = MAX_UNKNOWN_KEYS + 2 * matcher.size();
    this.start = new Key(new byte[] {'"', '"'}, false, "", -1, matcher.match(""));
  }

  /** Takes a key and its colon. */
  public Key read(JsonScanner in, Key previous) {
    in.peek();
    byte[] plain = in.plain();
    int at = in.position();
    Key key = previous.next;
    if (key.isAt(plain, at)) {
      in.seek(at + key.length);
    } else {
      key = find(in);
      previous.precedes(key);
    }
    in.expect(':');
    return key;
  }

  /**
   * As {@link #read}, for a caller that has found no {@linkplain Key#leadIsAt lead} at a position.
   */
  Key readAt(JsonScanner in, int at, Key previous) {
    byte[] plain = in.plain();
    int end =
        previous != start && plain[at] == '"'
            ? PlainJson.afterString(plain, at + 1)
            : PlainJson.NOT_PLAIN;
    Key key =
        end != PlainJson.NOT_PLAIN && plain[end] == ':' ? remembered(plain, at, end - at) : null;
    if (key == null) {
      in.seek(at);
      return read(in, previous);
    }
    previous.precedes(key);
    in.seek(end + 1);
    return key;
  }

  /** Takes a key, but not its colon. */
  Key find(JsonScanner in) {
    in.requireKey();
    int offset = in.position();
    in.seek(in.afterValue(offset));
    int length = in.position() - offset;
    Key key = remembered(in.buffer(), offset, length);
    return key != null ? key : learn(in, offset, length);
  }

  private @Nullable Key remembered(byte[] bytes, int offset, int length) {
    int hash = Key.hash(bytes, offset, length);
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      Key key = slots[(hash + probe) & (slots.length - 1)];
      if (key == null || key.isAt(bytes, offset)) {
        return key;
      }
    }
    return null;
  }

  private Key learn(JsonScanner in, int offset, int length) {
    in.seek(offset);
    String name = in.readKey();
    KeyMatch match = name == null ? KeyMatch.NOT_TEXT : matcher.match(name);
    onNewKey.accept(name == null ? Excerpt.of(in.buffer(), offset + 1, length - 2) : name, match);
    boolean kept =
        length <= MAX_KEY_BYTES && (keys < maxKeys || (match.isTaken() && keys < 2 * maxKeys));
    byte[] bytes = in.buffer();
    boolean spaced = bytes[offset + length] == ':' && bytes[offset + length + 1] == ' ';
    Key key =
        new Key(
            Arrays.copyOfRange(bytes, offset, offset + length),
            spaced,
            name,
            kept ? keys : -1,
            match);
    if (kept) {
      if (++keys > slots.length / 4) {
        @Nullable Key[] old = slots;
        slots = new Key[old.length * 2];
        Arrays.stream(old).filter(Objects::nonNull).forEach(this::insert);
      }
      insert(key);
    }
    return key;
  }

  private void insert(Key key) {
    int hash = key.hash();
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      int slot = (hash + probe) & (slots.length - 1);
      if (slots[slot] == null) {
        slots[slot] = key;
        return;
      }
    }
  }
}
