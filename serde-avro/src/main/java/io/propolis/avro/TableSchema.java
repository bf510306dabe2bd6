package io.propolis.avro;

import io.propolis.avro.schema.Schemas;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.QuerySettings;
import io.propolis.core.hive.drift.Moment;
import io.propolis.core.table.TableProperties;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The schema that a table declares. One at a URL is read while the query is planned and goes to the
 * tasks with its settings, as they may have no credentials for its file system, and must all see
 * the same one.
 */
final class TableSchema {
  private static final String SETTING = "io.propolis.schema:";

  private TableSchema() {}

  static @Nullable Schema of(HiveTable definition) {
    TableProperties properties = definition.properties();
    Schema literal = SchemaFiles.literal(properties);
    if (literal != null) {
      return literal;
    }
    String setting = SETTING + properties.get(SchemaFiles.URL);
    String planned = Moment.isInSession() ? null : definition.conf().getRaw(setting);
    if (planned != null) {
      return Schemas.parse(planned);
    }
    Schema schema = SchemaFiles.declared(properties, definition.conf());
    if (schema != null && Moment.isInSession()) {
      // Hadoop would take ${...} for a variable.
      QuerySettings.get().set(setting, schema.toString().replace("$", "\\u0024"));
    }
    return schema;
  }
}
