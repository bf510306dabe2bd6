package io.propolis.avro;

import io.propolis.avro.encode.AvroRowEncoder;
import io.propolis.avro.infer.AvroInference;
import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.LikeFile;
import io.propolis.core.hive.PropolisSerDe;
import io.propolis.core.hive.drift.Moment;
import io.propolis.core.table.Table;
import io.propolis.core.text.ByteSink;
import io.propolis.core.write.RowEncoder;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.SchemaInference;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * The SerDe of {@code STORED AS PROPOLIS_AVRO}.
 *
 * <p>Unlike Hive's AvroSerDe it knows every logical type, takes recursive schemas, matches fields
 * in any letter case, and refuses to write a value that would not read back the same.
 */
public final class AvroSerDe extends PropolisSerDe implements SchemaInference {
  private static final String NEEDS_FORMATS =
      "io.propolis.avro.AvroSerDe needs its own input and output formats: use STORED AS"
          + " PROPOLIS_AVRO, or ALTER TABLE ... SET FILEFORMAT PROPOLIS_AVRO, also on each"
          + " partition";

  @Override
  protected Binding bind(HiveTable definition, Properties properties) {
    String inputFormat = definition.storedInputFormat(AvroSerDe.class);
    if (inputFormat != null && !inputFormat.equals(AvroInputFormat.class.getName())) {
      throw new TableException(NEEDS_FORMATS);
    }
    definition.properties().refuseLineSkipping();
    HiveAvroTable avro = new HiveAvroTable(definition);
    avro.declareIn(properties);
    CalendarSetting.passToTasks();
    return new AvroBinding(avro);
  }

  @Override
  public List<FieldSchema> readSchema(Configuration conf, String path) {
    return LikeFile.columns(path, conf, AvroInference::of);
  }

  @Override
  public Class<BytesWritable> getSerializedClass() {
    return BytesWritable.class;
  }

  private static final class AvroBinding implements Binding {
    private final HiveAvroTable avro;
    private final Table table;
    private final BytesWritable written = new BytesWritable();
    private @Nullable RowEncoder encoder;

    AvroBinding(HiveAvroTable avro) {
      this.avro = avro;
      this.table = avro.forReading().table();
    }

    @Override
    public Table table() {
      return table;
    }

    @Override
    public List<String> comments() {
      return avro.comments();
    }

    @Override
    public List<@Nullable Object> read(Writable foreign) {
      throw foreignRecord(foreign, NEEDS_FORMATS);
    }

    @Override
    public void check(Moment moment) {
      avro.check(moment);
    }

    @Override
    public BytesWritable write(ColumnVector[] columns) throws IOException {
      if (encoder == null) {
        encoder = new AvroRowEncoder(table, avro.writerSchema(), avro.writerClock());
      }
      ByteSink bytes = encoder.encodeWithin(table().limits(), columns, 0);
      written.set(bytes.array(), 0, bytes.length());
      return written;
    }
  }
}
