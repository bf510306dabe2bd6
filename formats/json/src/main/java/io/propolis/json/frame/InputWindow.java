package io.propolis.json.frame;

import io.propolis.core.DataException;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.SyntaxError;
import io.propolis.core.table.Limits;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Buffers;
import io.propolis.json.option.JsonOptions;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;

/**
 * The part of a file's UTF-8 text that the scanner can see. It grows to hold a large record, and
 * shrinks after it.
 */
final class InputWindow implements Closeable {
  /** Small enough to stay in a core's cache, and large enough for a full batch of small records. */
  private static final int STEADY_SIZE = 1 << 19;

  /** Streams copy through a buffer of their own, which at this size stays in the cache. */
  private static final int MAX_READ = 1 << 16;

  private final String name;
  private final InputStream text;
  private final Limits limits;
  private final JsonScanner scanner;
  private final int steadySize;
  private byte[] buffer;
  private long base;
  private int limit;
  private boolean ended;

  /**
   * The text starts {@code base} bytes into the file. The buffer starts small, as many files are.
   */
  InputWindow(String name, InputStream text, long base, Limits limits, int firstSize) {
    this.name = name;
    this.text = text;
    this.base = base;
    this.limits = limits;
    this.scanner = new JsonScanner(limits);
    this.steadySize = (int) Math.min(STEADY_SIZE, (long) firstSize * firstSize);
    this.buffer = new byte[firstSize + JsonScanner.PADDING];
    scanner.reset(buffer, 0);
  }

  JsonScanner scanner() {
    return scanner;
  }

  /** Whether the window reaches the end of the file. */
  boolean ended() {
    return ended;
  }

  int maxDepth() {
    return limits.depth();
  }

  /** Throws the error that asks for more, unless the byte is in the window or past the file. */
  void require(int position) {
    if (position >= limit && !ended) {
      throw new SyntaxError(limit, "the window ends");
    }
  }

  long offsetOf(int position) {
    return base + position;
  }

  String locate(int position) {
    return name + ", byte " + offsetOf(position);
  }

  /** Whether an error may only mean that the window ends too soon. */
  boolean mayHaveCut(SyntaxError error) {
    return !ended && !error.isPastLimit() && error.position() + JsonScanner.LOOKAHEAD >= limit;
  }

  /** Moves the bytes from {@code keep} on to the front, and reads as many more as fit. */
  void advance(int keep) throws IOException {
    int kept = limit - keep;
    int maxKept = limits.recordBytes() + LookAhead.MAX_BYTES + 2 * JsonScanner.LOOKAHEAD;
    if (kept > maxKept) {
      throw tooLarge(keep);
    }
    int size = buffer.length - JsonScanner.PADDING;
    byte[] old = buffer;
    if (limit > 0 && (size < steadySize || kept > size / 2)) {
      size = (int) Math.max(size, Math.min(2L * size, Math.max(steadySize, maxKept + 1L)));
    } else if (Buffers.isWasteful(size, 2 * kept)) {
      // By halves, as the window may only have happened to end near the start of a large record.
      size /= 2;
    }
    buffer = size + JsonScanner.PADDING == old.length ? old : new byte[size + JsonScanner.PADDING];
    System.arraycopy(old, keep, buffer, 0, kept);
    base += keep;
    limit = kept;
    fill(size);
    scanner.reset(buffer, limit);
  }

  private void fill(int size) throws IOException {
    try {
      while (limit < size && !ended) {
        int count = text.read(buffer, limit, Math.min(size - limit, MAX_READ));
        ended = count < 0;
        limit += Math.max(count, 0);
      }
    } catch (CharacterCodingException e) {
      throw notInCharset(name, e);
    }
  }

  static DataException notInCharset(String name, CharacterCodingException cause) {
    return new DataException(
        name
            + ": some bytes are not in the charset that its byte order mark or "
            + JsonOptions.ENCODING
            + " names",
        cause);
  }

  DataException tooLarge(int start) {
    return new DataException(
        locate(start)
            + ": "
            + limits.tooLarge("the record")
            + ". Raise that, or name the records inside it with "
            + TableProperties.ROWS);
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
