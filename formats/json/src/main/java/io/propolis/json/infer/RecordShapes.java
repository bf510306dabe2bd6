package io.propolis.json.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.io.ListedFile;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.time.Days;
import io.propolis.core.time.IsoTimeParser;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Projection;
import io.propolis.json.table.JsonTable;
import java.io.IOException;
import java.time.temporal.Temporal;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Gathers the shapes of JSON records, which it takes from the scan that the engines use. */
final class RecordShapes {
  /** More keys than this make an object a map. */
  static final int MAX_FIELDS = 300;

  private static final int MAX_COLUMNS = 2000;
  private static final int MAX_ALL_FIELDS = 100_000;
  private static final int MAX_DEPTH = 20;
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("-?(0|[1-9][0-9]{0,40})(\\.[0-9]{1,40})?");

  private final Table table;
  private final JsonScanner in;
  private final IsoTimeParser time = new IsoTimeParser();
  private final Shape row = new Shape();

  private int allFields;
  private long records;
  private long malformed;
  private boolean hasMoreColumns;

  RecordShapes(Map<String, String> properties) {
    Map<String, String> framing = new HashMap<>(properties);
    framing
        .keySet()
        .removeIf(
            name ->
                name.matches(
                    "propolis\\.(path\\..*|time\\.formats\\..*|.*\\.column)|ion\\..*|mapping\\..*|json\\..*|text\\..*"));
    framing.put(TableProperties.MALFORMED, "skip");

    table =
        new Table(
            ColumnType.struct(Collections.emptyList(), Collections.emptyList()),
            new TableProperties(framing),
            Engine.PLAIN);
    in = new JsonScanner(table.limits());
  }

  void read(List<ListedFile> files, long sample) throws IOException {
    Batch noColumns = new Batch(new ColumnVector[0], 1);
    for (int i = 0; i < files.size() && records < sample; i++) {
      RecordCursor cursor = new JsonTable(table).open(files.get(i), 0, files.get(i).length());
      try (Scan scan = ScanRequest.of(Projection.NONE).over(table, cursor)) {
        for (; records < sample && scan.nextRow(noColumns); records++) {
          add(cursor.recordText().getBytes(UTF_8));
        }
        malformed += scan.count(FaultListener.Outcome.MALFORMED_ROWS_SKIPPED);
      }
    }
  }

  private void add(byte[] record) {
    in.load(record, 0, record.length);
    in.releaseTexts();
    if (in.peek() != '{' && in.peek() != '[') {
      return;
    }
    boolean object = in.peek() == '{';
    char closer = object ? '}' : ']';
    int position = 0;
    for (boolean more = in.open(closer); more; more = in.more(closer)) {
      String key = object ? key() : "_col" + position++;
      boolean fits =
          key != null && (row.fields.containsKey(key) || row.fields.size() < MAX_COLUMNS);
      hasMoreColumns |= !fits && key != null;
      if (fits) {
        value(row.fields.computeIfAbsent(key, name -> new Shape()), 1);
      } else {
        in.skipValue();
      }
    }
  }

  private @Nullable String key() {
    String key = in.readKey();
    in.expect(':');
    return key;
  }

  private void value(Shape shape, int depth) {
    byte first = in.peek();
    int start = in.position();
    if (first == '"') {
      in.scanString();
      text(shape);
    } else if (first == '{' && depth < MAX_DEPTH) {
      object(shape, depth);
    } else if (first == '[' && depth < MAX_DEPTH) {
      shape.seen.add(Shape.Seen.ARRAY);
      for (boolean more = in.open(']'); more; more = in.more(']')) {
        value(shape.element(), depth + 1);
      }
    } else {
      in.skipValue();
      if (JsonScanner.startsNumber(first) || first == 'N' || first == 'I') {
        shape.seen.add(Shape.Seen.NUMBER);
        shape.numbers.add(in.buffer(), start, in.position() - start);
      } else if (first != 'n') {
        shape.seen.add(first == '{' || first == '[' ? Shape.Seen.TEXT : Shape.Seen.BOOLEAN);
      }
    }
  }

  private void object(Shape shape, int depth) {
    shape.seen.add(Shape.Seen.OBJECT);
    shape.objects++;
    for (boolean more = in.open('}'); more; more = in.more('}')) {
      String key = key();
      shape.members++;
      if (key == null) {
        // Only text can hold an object with such a key.
        shape.seen.add(Shape.Seen.TEXT);
        in.skipValue();
      } else if (shape.values != null
          || (!shape.fields.containsKey(key)
              && (shape.fields.size() >= MAX_FIELDS || ++allFields > MAX_ALL_FIELDS))) {
        value(shape.becomeMap(), depth + 1);
      } else {
        value(shape.fields.computeIfAbsent(key, name -> new Shape()), depth + 1);
      }
    }
  }

  private void text(Shape shape) {
    byte[] bytes = shape.seen.contains(Shape.Seen.TEXT) ? null : in.text();
    if (bytes == null || in.textLength() == 0) {
      shape.seen.add(bytes == null ? Shape.Seen.TEXT : Shape.Seen.EMPTY_TEXT);
      return;
    }
    String text = new String(bytes, in.textStart(), in.textLength(), UTF_8);
    Temporal formatted = table.timeFormats(table.row()).parse(text);
    byte[] iso = formatted == null ? text.getBytes(UTF_8) : formatted.toString().getBytes(UTF_8);
    if (time.parse(iso, 0, iso.length) && Days.secondInRange(time.second())) {
      shape.seen.add(
          time.isInstant()
              ? Shape.Seen.INSTANT
              : formatted == null && text.length() <= 10 ? Shape.Seen.DATE : Shape.Seen.WALL_CLOCK);
      shape.fractionDigits = Math.max(shape.fractionDigits, time.nano() % 1000 == 0 ? 6 : 9);
    } else if (PLAIN_NUMBER.matcher(text).matches()) {
      shape.seen.add(Shape.Seen.QUOTED_NUMBER);
      shape.numbers.add(iso, 0, iso.length);
    } else {
      shape.seen.add(Shape.Seen.TEXT);
    }
  }

  /** A struct whose names are the keys as they are written. */
  ColumnType type() {
    return row.struct();
  }

  long malformed() {
    return malformed;
  }

  /** Whether there were more top-level keys than a table should have columns. */
  boolean hasMoreColumns() {
    return hasMoreColumns;
  }
}
