package io.propolis.pxf.read;

import static java.util.Objects.requireNonNull;

import io.propolis.core.cast.Casts;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.table.Limits;
import io.propolis.core.text.ByteSink;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import io.propolis.pxf.wire.PgText;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Makes the text of a PostgreSQL array of as many dimensions as a JSON array has, as the stock
 * profile does.
 */
final class JsonArrays implements Casts.Converter {
  private final JsonScanner in = new JsonScanner(Limits.DEFAULT.withDepth(1000));

  private final ValueSink sink;
  private final ColumnVector element;
  private final PgText elementText;
  private final Kind kind;
  private final ByteSink text = new ByteSink();

  JsonArrays(ColumnType elementType, ValueSink sink) {
    this.sink = sink;
    this.element = Vectors.createCompact(elementType, 1);
    this.elementText = PgText.ofElement(elementType);
    this.kind = elementType.kind();
  }

  @Override
  public boolean convert(ColumnVector from, int fromRow, ColumnVector to, int toRow) {
    if (from.isNull[fromRow]) {
      Vectors.setNull(to, toRow);
      return true;
    }
    BytesColumnVector json = (BytesColumnVector) from;
    in.load(json.vector[fromRow], json.start[fromRow], json.length[fromRow]);
    in.releaseTexts();
    text.reset();
    if (in.peek() != '[' || !writeArray()) {
      return false;
    }
    ((BytesColumnVector) to).setRef(toRow, text.toByteArray(), 0, text.length());
    to.isNull[toRow] = false;
    return true;
  }

  private boolean writeArray() {
    text.write('{');
    for (boolean more = in.open(']'); more; ) {
      if (in.peek() == '[' ? !writeArray() : !writeElement()) {
        return false;
      }
      more = in.more(']');
      text.writeAscii(more ? "," : "");
    }
    text.write('}');
    return true;
  }

  private boolean writeElement() {
    byte first = in.peek();
    int start = in.position();
    Vectors.setNull(element, 0);
    boolean fits;
    if (first == '"') {
      in.scanString();
      byte[] bytes = requireNonNull(in.text());
      fits =
          kind == Kind.BINARY
              ? sink.putBase64(element, 0, bytes, in.textStart(), in.textLength())
              : sink.putText(element, 0, bytes, in.textStart(), in.textLength());
    } else {
      in.skipValue();
      byte[] other =
          kind.isText() && first != 'n'
              ? StockJson.respell(in.buffer(), start, in.position() - start)
              : null;
      fits =
          first == 'n'
              || (other != null
                  ? sink.putText(element, 0, other, 0, other.length)
                  : kind != Kind.BINARY
                      && sink.putText(element, 0, in.buffer(), start, in.position() - start));
    }
    elementText.write(element, 0, text);
    return fits;
  }
}
