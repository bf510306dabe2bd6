package io.propolis.json.frame;

import io.propolis.core.DataException;
import io.propolis.core.compress.FileKind;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.SyntaxError;
import io.propolis.core.table.Policy;
import io.propolis.core.table.TableProperties;
import io.propolis.json.option.JsonOptions;
import io.propolis.json.option.Layout;
import java.nio.charset.CharacterCodingException;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Reads the lines that another input format hands over. Each must make exactly one row. */
public final class LineCursor extends JsonCursor {
  private static final String CURE = "STORED AS PROPOLIS_JSON reads such files";

  private final IntFunction<String> locator;
  private final HeldText line;

  public LineCursor(JsonOptions options, IntFunction<String> locator) {
    super(options, new JsonScanner(options.table().limits()));
    check(options);
    this.locator = locator;
    // A sequence file's value, or a message, can hold a pretty-printed record.
    this.line = new HeldText(options, in);
  }

  /** Refuses the options that take a reader of whole files. */
  public static void check(JsonOptions options) {
    TableProperties properties = options.table().properties();
    String name =
        options.table().malformed() == Policy.SKIP
            ? TableProperties.MALFORMED
            : !options.rows().isEmpty()
                ? TableProperties.ROWS
                : options.layout() == Layout.DOCUMENT
                    ? TableProperties.LAYOUT
                    : !options.charsetExtendsAscii() ? JsonOptions.ENCODING : null;
    if (name != null) {
      throw properties.wrong(
          name,
          "it needs STORED AS PROPOLIS_JSON. Over other formats, the SerDe gets one line and owes"
              + " one row");
    }
  }

  /** Copies the line that the next call of {@link #next} decodes. */
  public void setLine(byte[] bytes, int length) {
    if (length > options.table().limits().recordBytes()) {
      throw new DataException(locate(0) + ": " + options.table().limits().tooLarge("the line"));
    }
    try {
      line.load(bytes, length);
    } catch (CharacterCodingException e) {
      throw InputWindow.notInCharset(locate(0), e);
    }
  }

  @Override
  public boolean next(ColumnVector[] columns, int row) {
    faults.clear();
    line.rewind();
    if (in.peek() == Lines.SEPARATOR) {
      in.seek(in.position() + 1);
    }
    if (in.atEnd()) {
      blankLine(columns, row);
      if (!options.nullsEmptyLines()) {
        malformed(0, 0, 0, "the line is blank (" + CURE + ")");
      }
      return true;
    }
    try {
      decodeLine(columns, row);
    } catch (SyntaxError error) {
      if (error.isPastLimit()) {
        throw new DataException(locate(error.position()) + ": " + error.problem());
      }
      refuseOtherFormats();
      malformed(
          0,
          in.limit(),
          error.position(),
          error.problem() + " (if records span lines, " + CURE + ")");
    }
    return true;
  }

  /** No policy lets a whole file pass as bad lines. */
  private void refuseOtherFormats() {
    FileKind kind = FileKind.of(line.head());
    if (kind != null) {
      throw new DataException(locate(0) + ": the file is not JSON: it is " + kind);
    }

    if (line.wrapping() != null) {
      throw new DataException(locate(0) + ": the file looks like " + line.wrapping() + ". " + CURE);
    }
  }

  private void decodeLine(ColumnVector[] columns, int row) {
    boolean wrapped = in.peek() == '[' && in.atArrayOfObjects();
    if (wrapped) {
      in.expect('[');
    }
    if (!atRecord()) {
      throw in.unexpected(in.position(), "a record");
    }
    decode(columns, row);
    if (wrapped && in.peek() != ',') {
      in.expect(']');
    }
    boolean closed = !wrapped || in.buffer()[in.position() - 1] == ']';
    while (in.peek() == ',') {
      in.expect(',');
    }
    if (atRecord()) {
      int second = in.position();
      in.skipValue();
      // Not malformed, so no policy may turn them into one row of NULLs.
      throw new DataException(locate(second) + ": the line holds several records. " + CURE);
    }
    if (!closed || !in.atEnd()) {
      throw in.unexpected(in.position(), closed ? "the end of the line" : "a record");
    }
  }

  private boolean atRecord() {
    return Lines.startsRecord(in.peek());
  }

  @Override
  public String locate(int position) {
    return locator.apply(position);
  }

  @Override
  public void close() {}
}
