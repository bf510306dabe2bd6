package io.propolis.json.infer;

import io.propolis.core.DataException;
import io.propolis.core.io.ByteSource;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.SyntaxError;
import io.propolis.json.frame.JsonFiles;
import io.propolis.json.option.JsonOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Looks at the head of a file for a document that is mostly a list of records. */
final class RowsFinder {
  private static final int HEAD_BYTES = 4 << 20;
  private static final int MAX_DEPTH = 4;
  private static final int MANY_OBJECTS = 100;

  private final JsonScanner in;
  private @Nullable String best;
  private String firstKey = "";
  private int bestBytes;
  private int values;
  private int topObjects;

  private RowsFinder(JsonScanner in) {
    this.in = in;
  }

  /** Gives null for a file that does not start with an object. */
  static @Nullable RowsFinder of(ByteSource file, JsonOptions options) throws IOException {
    byte[] head;
    try (InputStream text = new JsonFiles(options, file, JsonFiles.FIRST_BUFFER_SIZE).openText()) {
      head =
          IOUtils.toByteArray(
              BoundedInputStream.builder().setInputStream(text).setMaxCount(HEAD_BYTES).get());
    } catch (CharacterCodingException | DataException e) {
      // The reader will say what is wrong, and where.
      return null;
    }
    JsonScanner in = new JsonScanner(options.table().limits());
    in.load(head, 0, head.length);
    in.seek(head.length > 0 && head[0] == (byte) 0xef ? 3 : 0);
    return in.peek() == '{' ? new RowsFinder(in).look(head.length == HEAD_BYTES) : null;
  }

  /** The value for {@code propolis.rows}, or null. */
  @Nullable String path() {
    return best;
  }

  /** The document's own key on the way to the records. */
  String firstKey() {
    return firstKey;
  }

  /** Whether the first document has nothing else, as far as it was seen. */
  boolean holdsOnlyRecords() {
    return values == 1;
  }

  private RowsFinder look(boolean cut) {
    int start = in.position();
    boolean likely;
    try {
      visitObject("$", "", 1);
      // Among several documents, one with other values too is more likely a record that has a list.
      likely = holdsOnlyRecords() || (bestBytes * 2 > in.position() - start && in.peek() == 0);
    } catch (SyntaxError e) {
      boolean large = cut && e.position() + JsonScanner.LOOKAHEAD >= in.limit();
      boolean keyed = topObjects >= MANY_OBJECTS && bestBytes * 2 <= in.limit();
      best = keyed ? "$.*" : best;
      likely = large && (keyed || bestBytes * 2 > in.limit());
    }
    best = likely ? best : null;
    return this;
  }

  private void visitObject(String path, String outermost, int depth) {
    for (boolean more = in.open('}'); more; more = in.more('}')) {
      String key = Objects.toString(in.readKey(), "");
      String inner =
          path
              + (key.matches("\\w+")
                  ? "." + key
                  : "['" + key.replaceAll("[\\\\']", "\\\\$0") + "']");
      in.expect(':');
      if (in.peek() == '{' && depth < MAX_DEPTH) {
        topObjects += depth == 1 ? 1 : 0;
        visitObject(inner, depth == 1 ? key : outermost, depth + 1);
      } else {
        visitValue(inner, depth == 1 ? key : outermost);
      }
    }
  }

  private void visitValue(String path, String outermost) {
    int start = in.position();
    boolean records = in.peek() == '[' && in.atArrayOfObjects();
    int end = in.limit();
    values++;
    try {
      in.skipValue();
      end = in.position();
    } finally {
      if (records && end - start > bestBytes) {
        best = path + "[*]";
        firstKey = outermost;
        bestBytes = end - start;
      }
    }
  }
}
