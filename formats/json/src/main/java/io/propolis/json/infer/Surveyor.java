package io.propolis.json.infer;

import io.propolis.core.DataException;
import io.propolis.core.io.ByteSource;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.path.KeyMatcher;
import io.propolis.core.path.KeyRules;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.core.value.NumberText;
import io.propolis.json.decode.Key;
import io.propolis.json.decode.KeyTable;
import io.propolis.json.frame.RecordWalk;
import io.propolis.json.option.JsonOptions;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds the records of JSON files to a survey. It takes them from the scan that the engines use. */
public final class Surveyor {
  private static final int MAX_ALL_FIELDS = 100_000;
  private static final int MAX_DEPTH = 20;

  private final JsonOptions options;
  private final TextKinds texts;
  private final NumberText number = new NumberText();
  private final KeyMatcher noFields = new KeyMatcher(KeyRules.EXACT);
  private final Survey survey = new Survey();
  private int allFields;

  public Surveyor(Map<String, String> properties) {
    options = framing(properties);
    texts = new TextKinds(options.table().timeFormats(options.table().row()));
  }

  /** A table of no columns, with the properties that say where the records are. */
  public static JsonOptions framing(Map<String, String> properties) {
    return new JsonOptions(
        new Table(
            ColumnType.struct(Collections.emptyList(), Collections.emptyList()),
            new TableProperties(properties)
                .without(
                    name ->
                        name.matches(
                            "propolis\\.(path\\..*|time\\.formats\\..*|.*\\.column)|ion\\..*|mapping\\..*|json\\..*|text\\..*"))
                .with(TableProperties.MALFORMED, "skip"),
            Engine.PLAIN));
  }

  public Survey survey() {
    return survey;
  }

  /** Stops once the survey has {@code sample} records. A file's failure is only noted. */
  public void read(ByteSource file, long start, long length, long sample) throws IOException {
    if (survey.records >= sample) {
      return;
    }
    try (RecordWalk walk = new RecordWalk(options, file, start, length)) {
      for (JsonScanner in = walk.next(); in != null; in = walk.next()) {
        record(in);
        if (++survey.records >= sample) {
          break;
        }
      }
      survey.malformed += walk.malformed();
      survey.leftValues |= walk.hasLeftValues();
    } catch (DataException e) {
      survey.failure = survey.failure != null ? survey.failure : e;
    }
  }

  private void record(JsonScanner in) {
    if (in.peek() == '{') {
      object(in, survey.row, 0);
    } else if (in.peek() == '[') {
      survey.row.add(Shape.Seen.ARRAY);
      int position = 0;
      for (boolean more = in.open(']'); more; more = in.more(']')) {
        String name = "_col" + position++;
        Shape column = survey.row.fields.get(name);
        member(in, column != null ? column : newColumn(name), 0);
      }
    }
  }

  private void object(JsonScanner in, Shape shape, int depth) {
    shape.add(Shape.Seen.OBJECT);
    shape.objects++;
    Key key = null;
    for (boolean more = in.open('}'); more; more = in.more('}')) {
      shape.members++;
      if (shape.values != null) {
        entry(in, shape, shape.values, depth);
        continue;
      }
      KeyTable keys = shape.keys(noFields);
      key = keys.read(in, key == null ? keys.start : key);
      Shape field = shape.field(key);
      int start = in.position();
      member(in, field != null ? field : newField(shape, key.name, depth), depth);
      if (depth == 0
          && in.buffer()[in.position() - 1] == '}'
          && ConnectSchemas.KEY.equals(key.name)) {
        survey.annotations.add(in.buffer(), start, in.position());
      }
    }
  }

  private void entry(JsonScanner in, Shape map, Shape values, int depth) {
    in.requireKey();
    in.scanString();
    if (in.text() == null) {
      map.add(Shape.Seen.TEXT);
    }
    in.expect(':');
    value(in, values, depth + 1);
  }

  private void member(JsonScanner in, @Nullable Shape shape, int depth) {
    if (shape == null) {
      in.skipValue();
    } else {
      value(in, shape, depth + 1);
    }
  }

  private @Nullable Shape newField(Shape struct, @Nullable String key, int depth) {
    if (key == null) {
      // Only text can hold an object with such a key.
      struct.add(Shape.Seen.TEXT);
      survey.hasUnreadableKeys |= depth == 0;
      return null;
    }
    if (depth == 0) {
      return newColumn(key);
    }
    return struct.fields.size() >= Shape.MAX_FIELDS || ++allFields > MAX_ALL_FIELDS
        ? struct.becomeMap()
        : struct.fields.computeIfAbsent(key, name -> new Shape());
  }

  private @Nullable Shape newColumn(String key) {
    Shape row = survey.row;
    if (row.values == null && row.fields.size() < Survey.MAX_COLUMNS) {
      return row.fields.computeIfAbsent(key, name -> new Shape());
    }
    if (row.values != null || (!survey.hasMoreColumns && DataKeys.inRow(row))) {
      return row.becomeMap();
    }
    survey.hasMoreColumns = true;
    return null;
  }

  private void value(JsonScanner in, Shape shape, int depth) {
    byte first = in.peek();
    if (first == '"') {
      text(in, shape);
    } else if (JsonScanner.startsNumber(first) || first == 'N' || first == 'I') {
      number(in, shape);
    } else if (first == '{' && depth < MAX_DEPTH) {
      object(in, shape, depth);
    } else if (first == '[' && depth < MAX_DEPTH) {
      shape.add(Shape.Seen.ARRAY);
      for (boolean more = in.open(']'); more; more = in.more(']')) {
        value(in, shape.element(), depth + 1);
      }
    } else {
      in.skipValue();
      if (first != 'n') {
        shape.add(first == '{' || first == '[' ? Shape.Seen.TEXT : Shape.Seen.BOOLEAN);
      }
    }
  }

  private void number(JsonScanner in, Shape shape) {
    int start = in.position();
    shape.add(Shape.Seen.NUMBER);
    in.skipValue();
    shape.numbers.add(number, in.buffer(), start, in.position() - start);
  }

  private void text(JsonScanner in, Shape shape) {
    if (shape.has(Shape.Seen.TEXT)) {
      in.skipValue();
      return;
    }
    in.scanString();
    byte[] bytes = in.text();
    if (bytes == null) {
      shape.add(Shape.Seen.TEXT);
    } else {
      texts.add(shape, bytes, in.textStart(), in.textLength());
    }
  }
}
