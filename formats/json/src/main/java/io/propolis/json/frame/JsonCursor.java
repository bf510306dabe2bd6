package io.propolis.json.frame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.BaseCursor;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.Vectors;
import io.propolis.json.decode.RecordDecoder;
import io.propolis.json.option.JsonOptions;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * What the cursors over a file and over a single line share: the decoder and the current record.
 */
abstract class JsonCursor extends BaseCursor {
  final JsonOptions options;
  final JsonScanner in;

  private @Nullable RecordDecoder decoder;
  private int recordStart;
  private int recordEnd;
  private long batch;
  private int lastRow;

  JsonCursor(JsonOptions options, JsonScanner in) {
    super(options.table().limits());
    this.options = options;
    this.in = in;
  }

  @Override
  public final Plan plan(Projection projection) {
    RecordDecoder planned = new RecordDecoder(options, projection, faults, memory);
    return () -> decoder = planned;
  }

  @Override
  public final int bufferBytes() {
    return in.buffer().length;
  }

  /** Says that the vectors may have been reset, and that nothing refers to earlier texts. */
  final void startBatch() {
    batch++;
    lastRow = 0;
    in.releaseTexts();
  }

  /** Takes the record that the scanner is at, and gives its length. */
  final int decode(ColumnVector[] columns, int row) {
    recordStart = in.position();
    if (row > lastRow) {
      lastRow = row;
      requireNonNull(decoder).decodeFresh(in, columns, row, batch);
    } else {
      requireNonNull(decoder).decode(in, columns, row);
    }
    recordEnd = in.position();
    return recordEnd - recordStart;
  }

  @Override
  public final void decodeAgain(ColumnVector[] columns, int row) {
    if (recordEnd > recordStart) {
      faults.clear();
      in.restart(recordStart);
      decode(columns, row);
    }
  }

  /** Makes a row of NULLs that has no record. */
  final void blankLine(ColumnVector[] columns, int row) {
    recordStart = in.position();
    recordEnd = recordStart;
    Vectors.setNull(columns, row);
  }

  /** Makes the given bytes the current record, and a malformed one. */
  final void malformed(int start, int end, int position, String problem) {
    recordStart = start;
    recordEnd = end;
    while (recordEnd > recordStart && Lines.isBlank(in.buffer()[recordEnd - 1])) {
      recordEnd--;
    }
    faults.malformed(
        options.table().row(),
        position,
        Excerpt.of(in.buffer(), recordStart, recordEnd - recordStart),
        problem);
  }

  @Override
  public final int recordPosition() {
    return recordStart;
  }

  @Override
  public final String recordText() {
    return new String(in.buffer(), recordStart, recordEnd - recordStart, UTF_8);
  }
}
