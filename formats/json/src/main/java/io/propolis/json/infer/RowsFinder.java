package io.propolis.json.infer;

import io.propolis.core.io.ByteSource;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.SyntaxError;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.json.frame.JsonFiles;
import io.propolis.json.option.JsonOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Looks at the head of a file for a document that is only a wrapper around an array of records. */
final class RowsFinder {
  private static final int HEAD_BYTES = 4 << 20;
  private static final int MAX_DEPTH = 4;

  private final JsonScanner in;
  private @Nullable String best;
  private int bestBytes;
  private int otherValues;

  private RowsFinder(JsonScanner in) {
    this.in = in;
  }

  /** Gives the value for {@code propolis.rows}, or null. */
  static @Nullable String find(ByteSource file, Map<String, String> properties) throws IOException {
    JsonOptions options =
        new JsonOptions(
            new Table(
                ColumnType.struct(Collections.emptyList(), Collections.emptyList()),
                new TableProperties(properties),
                Engine.PLAIN));
    byte[] head;
    try (InputStream text = new JsonFiles(options, file, JsonFiles.FIRST_BUFFER_SIZE).openText()) {
      head =
          IOUtils.toByteArray(
              BoundedInputStream.builder().setInputStream(text).setMaxCount(HEAD_BYTES).get());
    } catch (CharacterCodingException e) {
      // The reader will say what is wrong, and where.
      return null;
    }
    JsonScanner in = new JsonScanner(options.table().limits());
    in.load(head, 0, head.length);
    in.seek(head.length > 0 && head[0] == (byte) 0xef ? 3 : 0);
    return in.peek() == '{' ? new RowsFinder(in).find(head.length == HEAD_BYTES) : null;
  }

  private @Nullable String find(boolean cut) {
    int start = in.position();
    try {
      visitObject("$", 1);
    } catch (SyntaxError e) {
      return cut && e.position() + JsonScanner.LOOKAHEAD >= in.limit() && bestBytes * 2 > in.limit()
          ? best
          : null;
    }
    int bytes = in.position() - start;
    boolean onlyDocument = in.peek() == 0;
    // Among several documents, one with other values too is more likely a record that has a list.
    return (onlyDocument && bestBytes * 2 > bytes) || otherValues == 1 ? best : null;
  }

  private void visitObject(String path, int depth) {
    for (boolean more = in.open('}'); more; more = in.more('}')) {
      String key = Objects.toString(in.readKey(), "");
      String inner =
          path
              + (key.matches("\\w+")
                  ? "." + key
                  : "['" + key.replaceAll("[\\\\']", "\\\\$0") + "']");
      in.expect(':');
      if (in.peek() == '{' && depth < MAX_DEPTH) {
        visitObject(inner, depth + 1);
      } else {
        visitValue(inner);
      }
    }
  }

  private void visitValue(String path) {
    int start = in.position();
    boolean records = in.peek() == '[' && in.atArrayOfObjects();
    int end = in.limit();
    otherValues++;
    try {
      in.skipValue();
      end = in.position();
    } finally {
      if (records && end - start > Math.max(bestBytes, 4)) {
        best = path + "[*]";
        bestBytes = end - start;
      }
    }
  }
}
