package io.propolis.avro.blob;

import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.PropolisSerDe;
import io.propolis.core.table.Table;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** The SerDe of {@code STORED AS PROPOLIS_BLOB}, which can only be read. */
public final class BlobSerDe extends PropolisSerDe {
  @Override
  protected Binding bind(HiveTable definition, Properties properties) {
    definition.properties().refuseLineSkipping();
    Table table = BlobTable.check(definition);
    return new Binding() {
      @Override
      public Table table() {
        return table;
      }

      @Override
      public List<String> comments() {
        return definition.declaredComments();
      }

      @Override
      public List<@Nullable Object> read(Writable foreign) {
        throw new TableException(
            "BlobSerDe needs its own input format: use STORED AS PROPOLIS_BLOB");
      }

      @Override
      public Text write(ColumnVector[] columns) {
        throw new TableException(
            "A PROPOLIS_BLOB table cannot be written. Put files in its location");
      }
    };
  }

  @Override
  public Class<Text> getSerializedClass() {
    return Text.class;
  }
}
