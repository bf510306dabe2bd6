package io.propolis.avro.infer;

import static java.util.stream.Collectors.toList;

import io.propolis.avro.container.ContainerReader;
import io.propolis.avro.datum.DatumException;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.DataException;
import io.propolis.core.infer.InferredTable;
import io.propolis.core.io.ByteSource;
import io.propolis.core.table.Limits;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;

/** Finds the columns that hold the values of Avro files, from their schemas alone. */
public final class AvroInference {
  private static final List<String> ONLY_COLUMN = Collections.singletonList("value");

  private AvroInference() {}

  public static InferredTable of(List<? extends ByteSource> files) throws IOException {
    Set<String> schemas = new LinkedHashSet<>();
    DataException failure = null;
    for (ByteSource file : files) {
      try {
        schemas.add(schemaOf(file));
      } catch (DataException e) {
        failure = failure != null ? failure : e;
      }
    }
    InferredTable table = ofSchemas(schemas);
    table.setFailure(failure);
    return table;
  }

  /** The text of a file's schema. That of a file with no bytes allows no value. */
  public static String schemaOf(ByteSource file) throws IOException {
    try (ContainerReader reader = ContainerReader.open(file, 0, Long.MAX_VALUE, Limits.DEFAULT)) {
      if (reader == null) {
        return "[]";
      }
      reader.header().schema();
      return reader.header().schemaText();
    } catch (DatumException e) {
      throw new DataException(file.name() + ", byte 0: " + e.problem());
    }
  }

  /** Takes a schema file, and no data. */
  public static InferredTable ofSchemaFile(ByteSource file) {
    return merge(Collections.singletonList(SchemaFiles.read(file)));
  }

  public static InferredTable ofSchemas(Collection<String> texts) {
    return merge(texts.stream().map(Schemas::parse).collect(toList()));
  }

  private static InferredTable merge(List<Schema> schemas) {
    boolean records =
        schemas.stream()
            .flatMap(schema -> Schemas.valueBranches(schema).stream())
            .allMatch(value -> value.getType() == Schema.Type.RECORD);
    SchemaMerger merger = new SchemaMerger();
    ColumnType merged = merger.merge(schemas, records ? Collections.emptyList() : ONLY_COLUMN);
    ColumnType none = ColumnType.struct(Collections.emptyList(), Collections.emptyList());
    return new InferredTable(
        !records
            ? ColumnType.struct(ONLY_COLUMN, Collections.singletonList(merged))
            : merged.kind() == Kind.STRUCT ? merged : none,
        merger.remarks());
  }
}
