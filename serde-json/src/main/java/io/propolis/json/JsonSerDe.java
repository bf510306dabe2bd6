package io.propolis.json;

import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.LazyRow;
import io.propolis.core.hive.LikeFile;
import io.propolis.core.hive.LineHost;
import io.propolis.core.hive.PropolisSerDe;
import io.propolis.core.table.Table;
import io.propolis.core.text.ByteSink;
import io.propolis.core.write.RowEncoder;
import io.propolis.json.frame.LineCursor;
import io.propolis.json.infer.JsonInference;
import io.propolis.json.table.JsonTable;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.SchemaInference;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes JSON, with {@code STORED AS PROPOLIS_JSON} or alone over text files.
 *
 * <p>Where Hive's JsonSerDe would change a value (a word or a fraction into an int, overflow, text
 * too long for a varchar, a second record on a line), this one fails or follows the table's policy.
 * It never guesses whether binary is base64.
 */
public final class JsonSerDe extends PropolisSerDe implements SchemaInference {
  @Override
  protected Binding bind(HiveTable definition, Properties properties) {
    JsonTable json = new JsonTable(definition.toTable());
    String inputFormat = definition.storedInputFormat(JsonSerDe.class);
    if (JsonInputFormat.class.getName().equals(inputFormat)) {
      definition.properties().refuseLineSkipping();
      definition.refuseRecordDelimiter();
    } else if (inputFormat != null) {
      LineCursor.check(json.options());
    }
    return new JsonBinding(json, definition);
  }

  @Override
  public List<FieldSchema> readSchema(Configuration conf, String path) {
    return LikeFile.columns(
        path,
        conf,
        files -> JsonInference.over(files, Long.MAX_VALUE).under(Collections.emptyMap()).toTable());
  }

  @Override
  public Class<Text> getSerializedClass() {
    return Text.class;
  }

  private static final class JsonBinding implements Binding {
    private final JsonTable json;
    private final HiveTable definition;
    private final Text written = new Text();
    private @Nullable LineCursor lines;
    private @Nullable LazyRow row;
    private @Nullable RowEncoder encoder;

    JsonBinding(JsonTable json, HiveTable definition) {
      this.json = json;
      this.definition = definition;
    }

    @Override
    public Table table() {
      return json.table();
    }

    @Override
    public List<String> comments() {
      return definition.declaredComments();
    }

    @Override
    public List<@Nullable Object> read(Writable foreign) throws IOException {
      if (!(foreign instanceof BinaryComparable)) {
        throw foreignRecord(
            foreign,
            "JsonSerDe reads text, but the table's input format gave it a "
                + foreign.getClass().getName());
      }
      if (lines == null || row == null) {
        LineHost host = new LineHost(definition);
        lines = new LineCursor(json.options(), host::locate);
        row = host.rowOver(json.table(), lines);
      }
      lines.setLine(
          ((BinaryComparable) foreign).getBytes(), ((BinaryComparable) foreign).getLength());
      row.next();
      return row.values();
    }

    @Override
    public Text write(ColumnVector[] columns) throws IOException {
      if (encoder == null) {
        encoder = json.newEncoder();
      }
      ByteSink bytes = encoder.encodeWithin(table().limits(), columns, 0);
      written.set(bytes.array(), 0, bytes.length());
      return written;
    }
  }
}
