package io.propolis.pxf.wire;

import io.propolis.core.DataException;
import java.io.EOFException;
import java.io.IOException;
import java.io.PushbackReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the lines of a {@link DelimitedWire}. The database ends each with a line feed. */
final class DelimitedReader implements Wire.Reader {
  private final DelimitedWire wire;
  private final PushbackReader in;
  private final StringBuilder raw = new StringBuilder();
  private final StringBuilder value = new StringBuilder();

  DelimitedReader(DelimitedWire wire, java.io.Reader in) {
    this.wire = wire;
    this.in = new PushbackReader(in);
  }

  @Override
  public @Nullable Object @Nullable [] next() throws IOException {
    int first = in.read();
    if (first < 0) {
      return null;
    }
    in.unread(first);
    List<@Nullable Object> fields = new ArrayList<>();
    for (boolean more = true; more; ) {
      more = readField();
      fields.add(wire.nullText.contentEquals(raw) ? null : value.toString());
    }
    if (fields.size() != wire.columns) {
      throw new DataException(
          "The database sent a line of "
              + fields.size()
              + " fields for "
              + wire.columns
              + " columns. Its ESCAPE may be off");
    }
    return fields.toArray();
  }

  /** Says whether another field follows on the line. */
  private boolean readField() throws IOException {
    raw.setLength(0);
    value.setLength(0);
    while (true) {
      char next = take();
      if (next == wire.delimiter || next == '\n' || next == '\r') {
        raw.setLength(raw.length() - 1);
        if (next == '\r' && wire.newline.length() == 2) {
          skip('\n');
        }
        return next == wire.delimiter;
      }
      if (wire.csv && next == wire.quote) {
        readQuoted();
      } else {
        value.append(!wire.csv && next == wire.escape ? unescape(take()) : next);
      }
    }
  }

  private void readQuoted() throws IOException {
    while (true) {
      char next = take();
      if (next == wire.escape && skip(wire.quote)) {
        value.append((char) wire.quote);
      } else if (next == wire.quote) {
        return;
      } else {
        value.append(next);
        if (next == wire.escape) {
          skip(wire.escape);
        }
      }
    }
  }

  /** COPY writes no other escapes, in octal or hex. */
  private static char unescape(char letter) {
    int index = "bfnrtv".indexOf(letter);
    return index < 0 ? letter : "\b\f\n\r\t\u000b".charAt(index);
  }

  private boolean skip(int expected) throws IOException {
    int next = in.read();
    if (next != expected && next >= 0) {
      in.unread(next);
    }
    return next == expected;
  }

  private char take() throws IOException {
    int next = in.read();
    if (next < 0) {
      throw new EOFException("The database's stream ended inside a row");
    }
    raw.append((char) next);
    return (char) next;
  }
}
