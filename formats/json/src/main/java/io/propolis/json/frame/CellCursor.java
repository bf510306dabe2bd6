package io.propolis.json.frame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.propolis.core.DataException;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.SyntaxError;
import io.propolis.core.scan.BaseCursor;
import io.propolis.core.text.Excerpt;
import io.propolis.core.text.Utf8;
import io.propolis.core.type.Projection;
import io.propolis.json.decode.CellDecoder;
import io.propolis.json.option.JsonOptions;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Gives the one JSON value of a cell as a row. A blank cell gives none. */
public final class CellCursor extends BaseCursor {
  private static final Pattern CONFLUENT = Pattern.compile("(?s)\\x00.{4}[{\\[]");

  private final JsonOptions options;
  private final CellDecoder.Planner planner;
  private final JsonScanner in;
  private final HeldText text;
  private @Nullable CellDecoder decoder;
  private boolean pending;
  private boolean gaveValue;

  public CellCursor(JsonOptions options, CellDecoder.Planner planner) {
    super(options.table().limits());
    this.options = options;
    this.planner = planner;
    this.in = new JsonScanner(options.table().limits());
    this.text = new HeldText(options, in);
  }

  /** Copies the cell that the next call of {@link #next} decodes. */
  public void setCell(byte[] bytes, int length) {
    if (length > options.table().limits().recordBytes()) {
      throw new DataException(options.table().limits().tooLarge("the value"));
    }
    try {
      text.load(bytes, length);
    } catch (CharacterCodingException e) {
      throw InputWindow.notInCharset("the value", e);
    }
    pending = true;
  }

  @Override
  public Plan plan(Projection projection) {
    CellDecoder planned = planner.plan(options, projection, faults, memory);
    return () -> decoder = planned;
  }

  @Override
  public boolean next(ColumnVector[] columns, int row) {
    text.rewind();
    if (!pending || in.atEnd()) {
      return false;
    }
    pending = false;
    decodeAgain(columns, row);
    return true;
  }

  @Override
  public void decodeAgain(ColumnVector[] columns, int row) {
    faults.clear();
    text.rewind();
    try {
      gaveValue = requireNonNull(decoder).decode(in, columns, row);
      requireEnd();
    } catch (SyntaxError error) {
      if (error.isPastLimit()) {
        throw new DataException(locate(error.position()) + ": " + error.problem());
      }
      gaveValue = false;
      faults.malformed(
          options.table().row(),
          error.position(),
          Excerpt.of(in.buffer(), 0, in.limit()),
          cause(error));
    }
  }

  /** False if the row stands for no value at all, and not for one whose fields are all NULL. */
  public boolean gaveValue() {
    return gaveValue;
  }

  /** Why the cell is not one JSON value in UTF-8, or null if it is. */
  public @Nullable String problem() {
    text.rewind();
    try {
      in.skipValue();
      requireEnd();
    } catch (SyntaxError error) {
      return locate(error.position()) + ": " + cause(error);
    }
    return Utf8.isValid(in.buffer(), 0, in.limit()) ? null : "the value is not UTF-8";
  }

  private void requireEnd() {
    if (!in.atEnd()) {
      throw in.unexpected(in.position(), "the end of the value");
    }
  }

  private String cause(SyntaxError error) {

    String kind =
        CONFLUENT.matcher(text.head()).lookingAt()
            ? "JSON after the five bytes of Confluent's framing"
            : text.wrapping();
    return error.problem() + (kind == null ? "" : " (it looks like " + kind + ")");
  }

  @Override
  public int bufferBytes() {
    return in.buffer().length;
  }

  @Override
  public String recordText() {
    return new String(in.buffer(), 0, in.limit(), UTF_8);
  }

  @Override
  public String locate(int position) {
    return "byte " + position;
  }

  @Override
  public void close() {}
}
