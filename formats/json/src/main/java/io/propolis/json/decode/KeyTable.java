package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.path.KeyMatch;
import io.propolis.core.path.KeyMatcher;
import io.propolis.core.text.Excerpt;
import io.propolis.core.text.Words;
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
  private static final int THREE_WORDS = 3 * Long.BYTES;

  /** A key as it is spelled in the file, with its quotes. */
  public static final class Key {
    /** Null if it is not text. */
    public final @Nullable String name;

    /** Its number among the keys that the table remembers, or -1. */
    public final int index;

    final KeyMatch match;

    /** The one field that takes the key, or -1 if there are none or several. */
    final int field;

    private final int length;
    private final int middleOffset;
    private final int lastOffset;
    private final long mask;
    private final long first;
    private final long middle;
    private final long last;
    private final byte[] spelling;
    private Key next = this;

    private Key(
        byte[] bytes, int offset, int length, @Nullable String name, int index, KeyMatch match) {
      this.name = name;
      this.index = index;
      this.match = match;
      this.field = match.fields.length == 1 ? match.fields[0] : -1;
      this.length = length;
      this.spelling = Arrays.copyOfRange(bytes, offset, offset + length + Long.BYTES);
      // Three words cover most keys, and overlap in a shorter one.
      this.lastOffset = Math.max(0, Math.min(length, THREE_WORDS) - Long.BYTES);
      this.middleOffset = lastOffset / 2;
      this.mask = Words.mask(length);
      this.first = Words.get(spelling, 0);
      this.middle = Words.get(spelling, middleOffset);
      this.last = Words.get(spelling, lastOffset);
    }

    private boolean isAt(byte[] bytes, int offset) {
      long differences =
          (Words.get(bytes, offset) ^ first)
              | (Words.get(bytes, offset + middleOffset) ^ middle)
              | (Words.get(bytes, offset + lastOffset) ^ last);
      return (differences & mask) == 0 && (length <= THREE_WORDS || restIsAt(bytes, offset));
    }

    private boolean restIsAt(byte[] bytes, int offset) {
      for (int i = THREE_WORDS; i < length; i += 8) {
        if (((Words.get(bytes, offset + i) ^ Words.get(spelling, i)) & Words.mask(length - i))
            != 0) {
          return false;
        }
      }
      return true;
    }
  }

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
    this.start = new Key(new byte[] {'"', '"'}, 0, 2, "", -1, matcher.match(""));
  }

  /** Takes a key and its colon. */
  public Key read(JsonScanner in, Key previous) {
    in.peek();
    Key key = previous.next;
    if (key.isAt(in.buffer(), in.position())) {
      in.seek(in.position() + key.length);
    } else {
      key = find(in, previous);
    }
    in.expect(':');
    return key;
  }

  /** Takes a key, but not its colon. */
  KeyMatch lookUp(JsonScanner in) {
    return find(in, null).match;
  }

  private Key find(JsonScanner in, @Nullable Key previous) {
    in.requireKey();
    int offset = in.position();
    in.skipValue();
    int length = in.position() - offset;
    int hash = hash(in.buffer(), offset, length);
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      Key key = slots[(hash + probe) & (slots.length - 1)];
      if (key == null) {
        break;
      }
      if (key.isAt(in.buffer(), offset)) {
        if (previous != null) {
          previous.next = key;
        }
        return key;
      }
    }
    return learn(in, offset, length);
  }

  private Key learn(JsonScanner in, int offset, int length) {
    in.seek(offset);
    String name = in.readKey();
    KeyMatch match = name == null ? KeyMatch.NOT_TEXT : matcher.match(name);
    onNewKey.accept(name == null ? Excerpt.of(in.buffer(), offset + 1, length - 2) : name, match);
    boolean kept =
        length <= MAX_KEY_BYTES && (keys < maxKeys || (match.isTaken() && keys < 2 * maxKeys));
    Key key = new Key(in.buffer(), offset, length, name, kept ? keys : -1, match);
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
    int hash = hash(key.spelling, 0, key.length);
    for (int probe = 0; probe < MAX_PROBES; probe++) {
      int slot = (hash + probe) & (slots.length - 1);
      if (slots[slot] == null) {
        slots[slot] = key;
        return;
      }
    }
  }

  private static int hash(byte[] bytes, int offset, int length) {
    long hash = 0;
    for (int i = 0; i < length; i += 8) {
      hash = (hash ^ (Words.get(bytes, offset + i) & Words.mask(length - i))) * 0x9e3779b97f4a7c15L;
      hash ^= hash >>> 32;
    }
    return (int) ((hash * 0x9e3779b97f4a7c15L) >>> 33);
  }
}
