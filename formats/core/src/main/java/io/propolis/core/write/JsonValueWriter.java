package io.propolis.core.write;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import java.io.IOException;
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
    void write(JsonGenerator json, ColumnVector vector, int row) throws IOException;
  }

  private final Body body;

  public JsonValueWriter(Column column, HostClock clock, JsonStyle style) {
    body = column.kind().isNested() ? nested(column, clock, style) : scalar(column, clock, style);
  }

  public void write(JsonGenerator json, ColumnVector vector, int row) throws IOException {
    if (vector.isNull[row]) {
      json.writeNull();
    } else {
      body.write(json, vector, row);
    }
  }

  private static Body scalar(Column column, HostClock clock, JsonStyle style) {
    Kind kind = column.kind();
    if (kind.isInteger()) {
      return (json, vector, row) -> json.writeNumber(((LongColumnVector) vector).vector[row]);
    }
    if (kind.isText() || (kind == Kind.BINARY && style.writesBinaryAsText())) {
      boolean ascii = style.writesOnlyAscii();
      return (json, vector, row) -> {
        BytesColumnVector text = ScalarText.utf8At(column, vector, row);
        if (ascii) {
          json.writeString(Vectors.stringAt(text, row));
        } else {
          json.writeUTF8String(text.vector[row], text.start[row], text.length[row]);
        }
      };
    }
    ScalarText text = ScalarText.forColumn(column, clock);
    JsonDigits digits = new JsonDigits();
    switch (kind) {
      case BOOLEAN:
        return (json, vector, row) ->
            json.writeBoolean(((LongColumnVector) vector).vector[row] != 0);
      case FLOAT:
        return (json, vector, row) ->
            json.writeNumber((float) ((DoubleColumnVector) vector).vector[row]);
      case DOUBLE:
        return (json, vector, row) -> json.writeNumber(((DoubleColumnVector) vector).vector[row]);
      case NUMERIC:
        return (json, vector, row) -> {
          String number = text.of(vector, row);
          if (number.equals("NaN")) {
            json.writeString(number);
          } else {
            json.writeNumber(number);
          }
        };
      // Outside its strings, which cannot hold one, a line end is only white space.
      case JSON:
        return (json, vector, row) ->
            json.writeRawValue(text.of(vector, row).replace('\n', ' ').replace('\r', ' '));
      case DECIMAL:
        return (json, vector, row) -> {
          if (vector instanceof LongColumnVector) {
            digits.writeDecimal(
                json, ((LongColumnVector) vector).vector[row], column.type().scale());
          } else {
            json.writeNumber(text.of(vector, row));
          }
        };
      case DATE:
        return (json, vector, row) ->
            digits.writeDate(json, ScalarText.isoDayAt(column, clock, vector, row));
      default:
        return (json, vector, row) -> json.writeString(text.of(vector, row));
    }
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
        return map(column, ScalarText.forColumn(column.child(0), clock), children[1]);
      case STRUCT:
        return struct(column, children, style);
      default:
        return union(children);
    }
  }

  private static Body array(JsonValueWriter element) {
    return (json, vector, row) -> {
      ListColumnVector list = (ListColumnVector) vector;
      json.writeStartArray();
      for (int i = 0; i < list.lengths[row]; i++) {
        element.write(json, list.child, (int) list.offsets[row] + i);
      }
      json.writeEndArray();
    };
  }

  private static Body map(Column column, ScalarText key, JsonValueWriter value) {
    return (json, vector, row) -> {
      MapColumnVector map = (MapColumnVector) vector;
      json.writeStartObject();
      for (int i = 0; i < map.lengths[row]; i++) {
        int slot = (int) map.offsets[row] + i;
        if (map.keys.isNull[slot]) {
          throw RowEncoder.cannotWrite(column, "a key is NULL");
        }
        json.writeFieldName(key.of(map.keys, slot));
        value.write(json, map.values, slot);
      }
      json.writeEndObject();
    };
  }

  private static Body struct(Column column, JsonValueWriter[] fields, JsonStyle style) {
    SerializedString[] keys =
        column.children().stream()
            .map(field -> new SerializedString(style.keyOf(field)))
            .toArray(SerializedString[]::new);
    boolean nulls = style.writesNullFields(column);
    boolean ascii = style.writesOnlyAscii();
    return (json, vector, row) -> {
      ColumnVector[] vectors = ((StructColumnVector) vector).fields;
      json.writeStartObject();
      for (int i = 0; i < fields.length; i++) {
        if (nulls || !vectors[i].isNull[row]) {
          if (ascii) {
            json.writeFieldName(keys[i].getValue());
          } else {
            json.writeFieldName(keys[i]);
          }
          fields[i].write(json, vectors[i], row);
        }
      }
      json.writeEndObject();
    };
  }

  private static Body union(JsonValueWriter[] branches) {
    return (json, vector, row) -> {
      UnionColumnVector union = (UnionColumnVector) vector;
      int tag = union.tags[row];
      json.writeStartObject();
      json.writeFieldName(Integer.toString(tag));
      branches[tag].write(json, union.fields[tag], row);
      json.writeEndObject();
    };
  }
}
