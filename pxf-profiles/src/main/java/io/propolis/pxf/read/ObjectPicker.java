package io.propolis.pxf.read;

import io.propolis.core.DataException;
import io.propolis.core.table.Limits;
import io.propolis.core.table.TableProperties;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * The stream of {@link IdentifiedObjects}. It follows only braces and strings, and leaves the
 * syntax to the decoder. An object is held back until its member comes or it ends.
 */
final class ObjectPicker extends InputStream {
  private static final int CHUNK = 1 << 16;
  private static final int UNKNOWN = -1;

  private final InputStream text;
  private final String name;
  private final byte[] member;
  private final int maxBytes;
  private final Limits limits;

  /** Where each open object starts, up to the one that is picked. */
  private final Deque<Long> starts = new ArrayDeque<>();

  private byte[] buffer = new byte[2 * CHUNK];

  /** The offset in the file of the buffer's first byte. */
  private long base;

  private int given;

  /** Up to here, bytes are blanked or picked. */
  private int settled;

  private int end;
  private int depth;
  private int recordDepth = UNKNOWN;
  private long recordStart = UNKNOWN;
  private boolean inString;
  private boolean escaped;

  /** How many bytes of the quoted member's name the latest string has matched, or UNKNOWN. */
  private int matched = UNKNOWN;

  ObjectPicker(InputStream text, String name, byte[] member, int maxBytes, Limits limits) {
    this.text = text;
    this.name = name;
    this.member = member;
    this.maxBytes = maxBytes;
    this.limits = limits;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    while (given == settled) {
      if (!takeChunk()) {
        return -1;
      }
    }
    int count = Math.min(length, settled - given);
    System.arraycopy(buffer, given, target, offset, count);
    given += count;
    return count;
  }

  private boolean takeChunk() throws IOException {
    int held = end - settled;
    if (held > limits.recordBytes()) {
      throw refusal(
          base + settled,
          "an object is longer than "
              + TableProperties.MAX_RECORD_BYTES
              + " before it shows IDENTIFIER");
    }
    if (held + CHUNK > buffer.length || settled > 0) {
      byte[] target = held + CHUNK > buffer.length ? new byte[2 * held + CHUNK] : buffer;
      System.arraycopy(buffer, settled, target, 0, held);
      buffer = target;
    }
    base += settled;
    given = 0;
    settled = 0;
    end = held;
    int count = text.read(buffer, end, CHUNK);
    if (count < 0 && recordStart == UNKNOWN && (depth > 0 || inString)) {
      throw refusal(base + end, "the file ends inside an object or a string, so it is cut");
    }
    for (int stop = end + count; end < stop; end++) {
      take(buffer[end]);
    }
    if (recordStart != UNKNOWN) {
      settled = end;
    } else {
      blankUpTo(firstCandidate());
    }
    return count >= 0;
  }

  /** The start of the outermost open object that may yet be picked. */
  private int firstCandidate() {
    return starts.isEmpty() ? end : (int) (starts.getFirst() - base);
  }

  private void take(byte next) {
    if (inString) {
      matched =
          matched != UNKNOWN && matched < member.length && member[matched] == next
              ? matched + 1
              : UNKNOWN;
      inString = escaped || next != '"';
      escaped = !escaped && next == '\\';
    } else if (next == '"') {
      inString = true;
      matched = 1;
    } else if (next > ' ') {
      if (next == ':' && matched == member.length && recordStart == UNKNOWN && depth > 0) {
        pick();
      } else if (next == '{') {
        open();
      } else if (next == '}' && depth > 0) {
        closeObject();
      }
      matched = UNKNOWN;
    }
  }

  private void open() {
    if (++depth > limits.depth()) {
      throw refusal(base + end, "objects nest deeper than " + TableProperties.MAX_DEPTH);
    }
    if (recordStart == UNKNOWN && (recordDepth == UNKNOWN || depth == recordDepth)) {
      starts.addLast(base + end);
    }
  }

  private void pick() {
    if (recordDepth != UNKNOWN && depth != recordDepth) {
      throw refusal(
          base + end,
          "objects at different depths have the member that IDENTIFIER names. Say where the records"
              + " are, as in ROWS=$.records[*]");
    }
    recordDepth = depth;
    recordStart = starts.getLast();
    starts.clear();
    blankUpTo((int) (recordStart - base));
  }

  private void closeObject() {
    if (recordStart != UNKNOWN && depth == recordDepth) {
      if (base + end - recordStart >= maxBytes) {
        throw refusal(
            recordStart,
            "the record is longer than MAXLENGTH, and the stock profile would drop it unseen");
      }
      recordStart = UNKNOWN;
      settled = end + 1;
    } else if (recordStart == UNKNOWN && (recordDepth == UNKNOWN || depth == recordDepth)) {
      starts.removeLast();
    }
    depth--;
  }

  /** With line feeds, so that each record starts a line. */
  private void blankUpTo(int stop) {
    Arrays.fill(buffer, settled, Math.max(settled, stop), (byte) '\n');
    settled = Math.max(settled, stop);
  }

  private DataException refusal(long offset, String problem) {
    return new DataException(name + ", byte " + offset + ": " + problem);
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
