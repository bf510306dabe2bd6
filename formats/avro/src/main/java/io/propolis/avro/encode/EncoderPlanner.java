package io.propolis.avro.encode;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.JsonFlavor;
import io.propolis.avro.datum.JsonToDatum;
import io.propolis.avro.resolve.FieldMatching;
import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.TableException;
import io.propolis.core.table.Table;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.vector.Vectors;
import io.propolis.core.write.RowEncoder;
import io.propolis.core.write.ScalarText;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.jspecify.annotations.Nullable;

/** Walks a table's type and the schema to write together, and chooses each encoder once. */
public final class EncoderPlanner {
  private final Table table;
  private final WriterClock clock;

  public EncoderPlanner(Table table, WriterClock clock) {
    this.table = table;
    this.clock = clock;
  }

  public DatumEncoder plan(Column column, Schema schema) {
    if (schema.getType() == Schema.Type.NULL) {
      return (vector, row, out) ->
          require(vector.isNull[row], column, "its Avro type holds only NULL");
    }
    int nullBranch = schema.isUnion() ? Schemas.nullBranch(schema) : -1;
    DatumEncoder value = schema.isUnion() ? branches(column, schema) : value(column, schema);
    boolean union = column.kind() == Kind.UNION;
    return (vector, row, out) -> {
      if (vector.isNull[row] || (union && selected(vector, row).isNull[row])) {
        require(nullBranch >= 0, column, "its Avro type does not allow NULL");
        out.writeLong(nullBranch);
      } else {
        value.encode(vector, row, out);
      }
    };
  }

  private static ColumnVector selected(ColumnVector vector, int row) {
    UnionColumnVector union = (UnionColumnVector) vector;
    return union.fields[union.tags[row]];
  }

  private DatumEncoder branches(Column column, Schema union) {
    List<Schema> schemas = Schemas.valueBranches(union);
    if (column.kind() != Kind.UNION) {
      Optional<Schema> sameKind =
          schemas.stream()
              .filter(branch -> SchemaTypes.of(branch).kind() == column.kind())
              .findFirst();
      return schemas.isEmpty()
          ? (vector, row, out) -> require(false, column, "its Avro type holds only NULL")
          : branch(column, union, sameKind.orElse(schemas.get(0)));
    }
    requireShape(schemas.size() == column.children().size(), column, union);
    DatumEncoder[] encoders =
        column.children().stream()
            .map(child -> branch(child, union, schemas.get(child.index())))
            .toArray(DatumEncoder[]::new);
    return (vector, row, out) ->
        encoders[((UnionColumnVector) vector).tags[row]].encode(selected(vector, row), row, out);
  }

  private DatumEncoder branch(Column column, Schema union, Schema branch) {
    int index = union.getIndexNamed(branch.getFullName());
    DatumEncoder value = value(column, branch);
    return (vector, row, out) -> {
      out.writeLong(index);
      value.encode(vector, row, out);
    };
  }

  private DatumEncoder value(Column column, Schema schema) {
    boolean container =
        schema.getType() == Schema.Type.RECORD
            || schema.getType() == Schema.Type.ARRAY
            || schema.getType() == Schema.Type.MAP;
    if (!container) {
      requireShape(!column.kind().isNested(), column, schema);
      return new ScalarEncoders(column, schema, table.clock(), clock).plan();
    }
    if (column.kind().holdsJson()) {
      return json(column, schema);
    }
    if (schema.getType() == Schema.Type.RECORD) {
      return record(column, schema);
    }
    return schema.getType() == Schema.Type.ARRAY ? array(column, schema) : map(column, schema);
  }

  private DatumEncoder json(Column column, Schema schema) {
    JsonToDatum converter = new JsonToDatum(JsonFlavor.PLAIN, clock, table.limits(), false);
    return (vector, row, out) -> {
      try {
        converter.write(schema, Vectors.stringAt(ScalarText.utf8At(column, vector, row), row), out);
      } catch (DatumException e) {
        throw RowEncoder.cannotWrite(column, e.problem());
      }
    };
  }

  private DatumEncoder record(Column column, Schema schema) {
    requireShape(
        column.kind() == Kind.STRUCT && column.children().size() == schema.getFields().size(),
        column,
        schema);
    // By name if every field has its column, and else in order.
    Schema.@Nullable Field[] taken = FieldMatching.sources(schema, null, column, table.keys());
    boolean byName =
        Arrays.stream(taken).filter(Objects::nonNull).mapToInt(Schema.Field::pos).distinct().count()
            == taken.length;
    int[] sources = new int[taken.length];
    for (int i = 0; i < taken.length; i++) {
      sources[byName ? requireNonNull(taken[i]).pos() : i] = i;
    }
    DatumEncoder[] fields =
        schema.getFields().stream()
            .map(field -> plan(column.child(sources[field.pos()]), field.schema()))
            .toArray(DatumEncoder[]::new);
    return (vector, row, out) -> {
      ColumnVector[] vectors = ((StructColumnVector) vector).fields;
      for (int i = 0; i < fields.length; i++) {
        fields[i].encode(vectors[sources[i]], row, out);
      }
    };
  }

  private DatumEncoder array(Column column, Schema schema) {
    requireShape(column.kind() == Kind.ARRAY, column, schema);
    DatumEncoder element = plan(column.child(0), schema.getElementType());
    return items(
        (vector, slot, out) -> element.encode(((ListColumnVector) vector).child, slot, out));
  }

  private DatumEncoder map(Column column, Schema schema) {
    requireShape(column.kind() == Kind.MAP, column, schema);
    DatumEncoder key = plan(column.child(0), Schema.create(Schema.Type.STRING));
    DatumEncoder value = plan(column.child(1), schema.getValueType());
    return items(
        (vector, slot, out) -> {
          key.encode(((MapColumnVector) vector).keys, slot, out);
          value.encode(((MapColumnVector) vector).values, slot, out);
        });
  }

  /** The item's encoder is given the parent's vector and the child's slot. */
  private static DatumEncoder items(DatumEncoder item) {
    return (vector, row, out) -> {
      MultiValuedColumnVector parent = (MultiValuedColumnVector) vector;
      if (parent.lengths[row] > 0) {
        out.writeLong(parent.lengths[row]);
      }
      for (int i = 0; i < parent.lengths[row]; i++) {
        item.encode(parent, (int) parent.offsets[row] + i, out);
      }
      out.writeLong(0);
    };
  }

  private static void require(boolean condition, Column column, String otherwise) {
    if (!condition) {
      throw RowEncoder.cannotWrite(column, otherwise);
    }
  }

  private static void requireShape(boolean matches, Column column, Schema schema) {
    if (!matches) {
      throw new TableException(
          "Cannot write "
              + (column.parent() == null ? "the columns" : "column " + column)
              + ": "
              + Excerpt.of(column.type().toString())
              + " does not have the shape of the schema's "
              + Excerpt.of(schema.getName()));
    }
  }
}
