package io.propolis.pxf.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.SerializedString;
import io.propolis.core.TableException;
import io.propolis.core.compress.CompressedOutput;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.write.RowEncoder;
import io.propolis.json.table.JsonTable;
import io.propolis.pxf.read.JsonRows;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** Writes a record on each line, or with ROOT one document that has them all under that key. */
public final class JsonFileFormat implements FileFormat {
  private final Table table;
  private final RowEncoder encoder;
  private final @Nullable String root;
  private final @Nullable CompressionCodec codec;

  public JsonFileFormat(ExternalTable external) {
    // A column named as a path is refused, since it would not read back. The stock profile takes it
    // for a key.
    Map<String, String> properties =
        external.isStock() ? new HashMap<>() : JsonRows.impliedProperties(external);
    properties.remove(TableProperties.ROWS);
    properties.put("explicit.null", "true");
    properties.remove(TableProperties.LAYOUT);
    ColumnType row = PgColumn.rowType(external.columns());
    table =
        external.toTable(
            external.isStock() ? row.withScalars(JsonFileFormat::asStockWrites) : row, properties);
    encoder = new JsonTable(table).newEncoder();
    root = external.options().get("ROOT");
    String name = external.options().get("COMPRESSION_CODEC", "uncompressed");
    boolean plain = name.equalsIgnoreCase("uncompressed") || name.equalsIgnoreCase("none");
    codec = plain ? null : new CompressionCodecFactory(external.conf()).getCodecByName(name);
    if (!plain && codec == null) {
      throw new TableException(
          "COMPRESSION_CODEC must name a Hadoop codec, such as gzip or bzip2, not "
              + Excerpt.of(name));
    }
  }

  /** The stock profile stores the database's own text of times, and the padding of a char. */
  private static ColumnType asStockWrites(ColumnType type) {
    return type.kind().isTime() || type.kind() == Kind.TIME || type.kind() == Kind.CHAR
        ? ColumnType.of(Kind.STRING)
        : type;
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public String extension() {
    return (root == null ? ".jsonl" : ".json") + (codec == null ? "" : codec.getDefaultExtension());
  }

  @Override
  public Output open(OutputStream file) throws IOException {
    OutputStream out =
        new BufferedOutputStream(
            codec == null ? file : CompressedOutput.open(codec, file), 1 << 16);
    if (root != null) {
      out.write(
          ("{\"" + new String(new SerializedString(root).asQuotedChars()) + "\":[\n")
              .getBytes(UTF_8));
    }
    return new Output() {
      private boolean first = true;

      @Override
      public void write(ColumnVector[] columns) throws IOException {
        ByteSink record = encoder.encodeWithin(table.limits(), columns, 0);
        if (root != null && !first) {
          out.write(',');
        }
        first = false;
        out.write(record.array(), 0, record.length());
        out.write('\n');
      }

      @Override
      public void close() throws IOException {
        try (OutputStream closing = out) {
          closing.write((root == null ? "" : "]}\n").getBytes(UTF_8));
        }
      }
    };
  }
}
