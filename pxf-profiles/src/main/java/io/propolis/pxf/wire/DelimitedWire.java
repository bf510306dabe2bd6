package io.propolis.pxf.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.DataException;
import io.propolis.core.TableException;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Excerpt;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.List;

/** The lines of a table with FORMAT 'CSV' or 'TEXT', as PostgreSQL's COPY reads and writes them. */
public final class DelimitedWire implements Wire {
  /** In place of a character that the table has switched off. */
  public static final int OFF = -1;

  final boolean csv;
  final int delimiter;
  final int quote;
  final int escape;
  final String nullText;
  final String newline;
  final int columns;
  private final Charset charset;

  /** Takes the table's encoding. */
  public DelimitedWire(
      boolean csv,
      int delimiter,
      int quote,
      int escape,
      String nullText,
      String newline,
      int columns,
      Charset charset) {
    if (delimiter > 0x7f || quote > 0x7f || escape > 0x7f) {
      throw new TableException("The table's DELIMITER, QUOTE and ESCAPE must be ASCII");
    }
    this.csv = csv;
    this.delimiter = delimiter;
    this.quote = quote;
    this.escape = escape;
    this.nullText = nullText;
    this.newline = newline;
    this.columns = columns;
    this.charset = charset;
  }

  @Override
  public Charset charset() {
    return charset;
  }

  @Override
  public Writer writer(List<Cell> cells) {
    return new DelimitedWriter(this, cells);
  }

  /** These formats have no error record, so it is a line with one field too many. */
  @Override
  public void writeError(String message, String record, ByteSink chunk) {
    if (delimiter == OFF) {
      throw new DataException(message);
    }
    int start = chunk.length();
    for (int i = 0; i < columns; i++) {
      chunk.write(delimiter);
    }
    String reason = harmless(Excerpt.printable(message));
    // An external table's error shows the head of the line, and a foreign table's all after the
    // mark. The record is in neither.
    String logged =
        record.isEmpty()
            ? ""
            : reason
                + "; record: "
                + (csv && escape != OFF ? quoted(record) : harmless(record))
                + "; ";
    chunk.write((logged + "PXFERRMSG> " + reason + newline).getBytes(UTF_8));
    chunk.transcodeFrom(start, charset);
  }

  /** Changes what could make COPY take the line's end for data, or data for the end. */
  private String harmless(String text) {
    return csv ? text.replace((char) quote, '\'') : text.replace("\\.", "\\ .");
  }

  private String quoted(String text) {
    StringBuilder field = new StringBuilder().append((char) quote);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      field.append(c == quote || c == escape ? String.valueOf((char) escape) : "").append(c);
    }
    return field.append((char) quote).toString();
  }

  @Override
  public Reader reader(InputStream in) {
    return new DelimitedReader(
        this, new BufferedReader(new InputStreamReader(in, charset.newDecoder())));
  }
}
