package io.propolis.avro.infer;

import io.propolis.avro.container.ContainerReader;
import io.propolis.avro.datum.DatumException;
import io.propolis.avro.schema.SchemaTypes;
import io.propolis.core.DataException;
import io.propolis.core.compress.Content;
import io.propolis.core.infer.InferredTable;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.ListedFile;
import io.propolis.core.table.Limits;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Finds the columns that hold the values of Avro files, from their schemas alone. */
public final class AvroInference {
  private AvroInference() {}

  public static InferredTable of(List<ListedFile> files, Map<String, String> given)
      throws IOException {
    ColumnType merged = ColumnType.of(Kind.VOID);
    for (ListedFile file : files) {
      merged = TypeMerger.merge(merged, typeOf(file));
    }
    if (merged.kind() == Kind.UNION
        && merged.children().stream().allMatch(branch -> branch.kind() == Kind.STRUCT)) {
      merged = merged.children().stream().reduce(ColumnType.of(Kind.VOID), TypeMerger::merge);
    }
    ColumnType row =
        merged.kind() == Kind.STRUCT
            ? merged
            : ColumnType.struct(
                Collections.singletonList("value"), Collections.singletonList(merged));
    return new InferredTable(row, given, 0, false);
  }

  private static ColumnType typeOf(ByteSource file) throws IOException {
    try (ContainerReader reader = ContainerReader.open(Content.open(file), Limits.DEFAULT)) {
      return reader == null
          ? ColumnType.of(Kind.VOID)
          : SchemaTypes.inDetail(reader.header().schema());
    } catch (DatumException e) {
      throw new DataException(file.name() + ", byte 0: " + e.problem());
    }
  }
}
