package io.propolis.core.write;

import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;

/**
 * Writes the values of one column as JSON. A union is an object whose one key is the tag, as in
 * Hive 4, because a bare value could belong to several branches.
 */
public final class JsonValueWriter {
  private interface Body {
    void write(JsonText json, ColumnVector vector, int row);
  }

  private final Body body;

  public JsonValueWriter(Column column, HostClock clock, JsonStyle style) {
    body = column.kind().isNested() ? nested(column, clock, style) : scalar(column, clock, style);
  }

  public void write(JsonText json, ColumnVector vector, int row) {
    if (vector.isNull[row]) {
      json.nullValue();
    } else {
      body.write(json, vector, row);
    }
  }

  private static Body scalar(Column column, HostClock clock, JsonStyle style) {
    Kind kind = column.kind();
    if (kind.isInteger()) {
      return (json, vector, row) -> json.number(((LongColumnVector) vector).vector[row], 0);
    }
    if (kind.isText() || (kind == Kind.BINARY && style.writesBinaryAsText())) {
      return (json, vector, row) -> {
        BytesColumnVector text = (BytesColumnVector) vector;
        if (!json.string(text.vector[row], text.start[row], text.length[row])) {
          throw ScalarText.notUtf8(column, text, row);
        }
      };
    }
    ScalarText text = ScalarText.forColumn(column, clock);

    switch (kind) {
      case BOOLEAN:
        return (json, vector, row) -> json.bool(((LongColumnVector) vector).vector[row] != 0);
      case FLOAT:
        return (json, vector, row) ->
            json.number((float) ((DoubleColumnVector) vector).vector[row]);
      case DOUBLE:
        return (json, vector, row) -> json.number(((DoubleColumnVector) vector).vector[row]);
      case NUMERIC:
        return (json, vector, row) -> {
          String number = text.of(vector, row);
          json.floating(number, !number.equals("NaN"));
        };
      // Outside its strings, which cannot hold one, a line end is only white space.
      case JSON:
        return (json, vector, row) ->
            json.raw(text.of(vector, row).replace('\n', ' ').replace('\r', ' '));
      case DECIMAL:
        return (json, vector, row) -> {
          if (vector instanceof LongColumnVector) {
            json.number(((LongColumnVector) vector).vector[row], column.type().scale());
          } else {
            json.number(text.of(vector, row));
          }
        };
      case DATE:
        return (json, vector, row) -> json.date(ScalarText.isoDayAt(column, clock, vector, row));
      default:
        return asString(text);
    }
  }

  private static Body asString(ScalarText text) {
    return (json, vector, row) -> json.string(text.of(vector, row));
  }

  private static Body nested(Column column, HostClock clock, JsonStyle style) {
    JsonValueWriter[] children =
        column.children().stream()
            .map(child -> new JsonValueWriter(child, clock, style))
            .toArray(JsonValueWriter[]::new);
    switch (column.kind()) {
      case ARRAY:
        return array(children[0]);
      case MAP:
        return map(
            column,
            column.child(0).kind().isText()
                ? children[0].body
                : asString(ScalarText.forColumn(column.child(0), clock)),
            children[1]);
      case STRUCT:
        return struct(column, children, style);
      default:
        return union(children);
    }
  }

  private static Body array(JsonValueWriter element) {
    return (json, vector, row) -> {
      ListColumnVector list = (ListColumnVector) vector;
      json.open('[');
      for (int i = 0; i < list.lengths[row]; i++) {
        element.write(json, list.child, (int) list.offsets[row] + i);
      }
      json.close(']');
    };
  }

  private static Body map(Column column, Body key, JsonValueWriter value) {
    return (json, vector, row) -> {
      MapColumnVector map = (MapColumnVector) vector;
      json.open('{');
      for (int i = 0; i < map.lengths[row]; i++) {
        int slot = (int) map.offsets[row] + i;
        if (map.keys.isNull[slot]) {
          throw RowEncoder.cannotWrite(column, "a key is NULL");
        }
        key.write(json, map.keys, slot);
        json.makeKey();
        value.write(json, map.values, slot);
      }
      json.close('}');
    };
  }

  private static Body struct(Column column, JsonValueWriter[] fields, JsonStyle style) {
    byte[][] keys =
        column.children().stream()
            .map(field -> JsonText.spellKey(style.keyOf(field), style.writesOnlyAscii()))
            .toArray(byte[][]::new);
    boolean nulls = style.writesNullFields(column);

    return (json, vector, row) -> {
      ColumnVector[] vectors = ((StructColumnVector) vector).fields;
      json.open('{');
      for (int i = 0; i < fields.length; i++) {
        if (nulls || !vectors[i].isNull[row]) {
          json.key(keys[i]);
          fields[i].write(json, vectors[i], row);
        }
      }
      json.close('}');
    };
  }

  private static Body union(JsonValueWriter[] branches) {
    return (json, vector, row) -> {
      UnionColumnVector union = (UnionColumnVector) vector;
      int tag = union.tags[row];
      json.open('{');
      json.string(Integer.toString(tag));
      json.makeKey();
      branches[tag].write(json, union.fields[tag], row);
      json.close('}');
    };
  }
}
