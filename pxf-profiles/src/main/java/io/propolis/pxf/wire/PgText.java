package io.propolis.pxf.wire;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Digits;
import io.propolis.core.time.TimeText;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Prints the values of one type, in UTF-8, as PostgreSQL parses them under any DateStyle. */
public interface PgText {
  void write(ColumnVector vector, int slot, ByteSink out);

  /** Takes slots that are not null. */
  static PgText of(ColumnType type) {
    switch (type.kind()) {
      case BOOLEAN:
        return (vector, slot, out) ->
            out.write(((LongColumnVector) vector).vector[slot] != 0 ? 't' : 'f');
      case SMALLINT:
      case INT:
      case BIGINT:
        return (vector, slot, out) ->
            Digits.writeDecimal(((LongColumnVector) vector).vector[slot], 0, out);
      case FLOAT:
        return (vector, slot, out) ->
            out.writeAscii(
                NumberOutput.toString((float) ((DoubleColumnVector) vector).vector[slot], true));
      case DOUBLE:
        return (vector, slot, out) ->
            out.writeAscii(NumberOutput.toString(((DoubleColumnVector) vector).vector[slot], true));
      case DECIMAL:
        int scale = type.scale();
        return (vector, slot, out) -> {
          if (vector instanceof LongColumnVector) {
            Digits.writeDecimal(((LongColumnVector) vector).vector[slot], scale, out);
          } else {
            out.writeAscii(Vectors.decimalAt(vector, slot, scale).toPlainString());
          }
        };
      case DATE:
        return (vector, slot, out) ->
            TimeText.writeDate(((LongColumnVector) vector).vector[slot], out);
      case TIMESTAMP:
        return (vector, slot, out) ->
            TimeText.writeTimestamp(
                Vectors.secondAt(vector, slot), Vectors.nanoAt(vector, slot), ' ', out);
      case TIMESTAMPTZ:
        return (vector, slot, out) -> {
          TimeText.writeTimestamp(
              Vectors.secondAt(vector, slot), Vectors.nanoAt(vector, slot), ' ', out);
          out.writeAscii("+00");
        };
      case BINARY:
        return (vector, slot, out) -> {
          out.writeAscii("\\x");
          for (byte b : Vectors.bytesAt(vector, slot)) {
            out.write(Character.forDigit((b >> 4) & 0xf, 16));
            out.write(Character.forDigit(b & 0xf, 16));
          }
        };
      case ARRAY:
        return array(ofElement(type.children().get(0)));
      default:
        return (vector, slot, out) -> {
          BytesColumnVector text = (BytesColumnVector) vector;
          out.write(text.vector[slot], text.start[slot], text.length[slot]);
        };
    }
  }

  /** As inside an array: it takes null slots, and quotes what could be mistaken. */
  static PgText ofElement(ColumnType type) {
    PgText bare = of(type);
    boolean quoted =
        !type.kind().isNumber() && type.kind() != Kind.BOOLEAN && type.kind() != Kind.ARRAY;
    ByteSink scratch = new ByteSink();
    return (vector, slot, out) -> {
      if (vector.isNull[slot]) {
        out.writeAscii("NULL");
      } else if (!quoted) {
        bare.write(vector, slot, out);
      } else {
        scratch.reset();
        bare.write(vector, slot, scratch);
        out.write('"');
        for (int i = 0; i < scratch.length(); i++) {
          byte next = scratch.array()[i];
          if (next == '"' || next == '\\') {
            out.write('\\');
          }
          out.write(next);
        }
        out.write('"');
      }
    };
  }

  static PgText array(PgText element) {
    return (vector, slot, out) -> {
      ListColumnVector list = (ListColumnVector) vector;
      out.write('{');
      for (int i = 0; i < list.lengths[slot]; i++) {
        if (i > 0) {
          out.write(',');
        }
        element.write(list.child, (int) list.offsets[slot] + i, out);
      }
      out.write('}');
    };
  }
}
