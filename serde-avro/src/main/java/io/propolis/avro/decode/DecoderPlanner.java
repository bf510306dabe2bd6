package io.propolis.avro.decode;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.JsonToDatum;
import io.propolis.avro.datum.Skipper;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.batch.Faults;
import io.propolis.core.batch.Vectors;
import io.propolis.core.table.Table;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.core.value.ValueSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Walks a file's schema and a table's type together, and chooses each decoder once.
 *
 * <p>The table's own schema, if it has one, adds aliases and defaults. A value goes into any column
 * that it fits under the value rules, which is more than the specification's promotions allow.
 */
public final class DecoderPlanner {
  private static final DatumDecoder NULL = (in, vector, row) -> Vectors.setNull(vector, row);

  private final Table table;
  private final Projection projection;
  private final WriterClock clock;
  private final Faults faults;
  private final boolean ignoreCase;
  private final Skipper.Planner skippers = new Skipper.Planner();
  private final Map<Column, ValueSink> sinks = new HashMap<>();

  public DecoderPlanner(Table table, Projection projection, WriterClock clock, Faults faults) {
    this.table = table;
    this.projection = projection;
    this.clock = clock;
    this.faults = faults;
    this.ignoreCase = table.properties().getBoolean("case.insensitive", true);
  }

  /** Takes the schema that the column's type was derived from, if there is one. */
  public DatumDecoder plan(Schema file, @Nullable Schema declared, Column column) {
    return planValue(file, declared, column);
  }

  /** Takes a file's flat record, and the table's. Gives null where runs would not pay. */
  @Nullable RunDecoder planRuns(Schema file, @Nullable Schema declared) {
    return RunDecoder.of(file, fields(file, declared, table.row()), this::sink, faults);
  }

  private ValueDecoder planValue(Schema file, @Nullable Schema declared, Column column) {
    if (file.isUnion() && !Schemas.isOptional(file)) {
      return new ValueDecoder(ValueDecoder.REQUIRED, union(file, declared, column));
    }
    Schema present = Schemas.withoutNull(file);
    int nullBranch = file.isUnion() ? Schemas.nullBranch(file) : ValueDecoder.REQUIRED;
    ValueDecoder plain = new ValueDecoder(nullBranch, branch(present, 0, declared, column));
    return ShortCuts.before(plain, present, sink(column), clock);
  }

  private DatumDecoder union(Schema file, @Nullable Schema declared, Column column) {
    DatumDecoder[] branches = new DatumDecoder[file.getTypes().size()];
    int nullBranch = Schemas.nullBranch(file);
    for (int i = 0; i < branches.length; i++) {
      int ordinal = nullBranch >= 0 && nullBranch < i ? i - 1 : i;
      branches[i] = branch(file.getTypes().get(i), ordinal, declared, column);
    }
    return (in, vector, row) -> branches[in.readIndex(branches.length)].decode(in, vector, row);
  }

  private ValueSink sink(Column column) {
    return sinks.computeIfAbsent(
        column, key -> ValueSink.of(key.type(), table, table.timeZoneOr(clock.zone())));
  }

  private DatumDecoder branch(Schema file, int ordinal, @Nullable Schema declared, Column column) {
    if (file.getType() == Schema.Type.NULL) {
      return NULL;
    }
    if (column.kind() != Kind.UNION) {
      Schema counterpart = declared == null ? null : Schemas.withoutNull(declared);
      return value(
          file,
          counterpart != null && counterpart.getType() == file.getType() ? counterpart : null,
          column);
    }
    int tag = Resolution.branch(file, ordinal, declared, column);
    DatumDecoder value =
        branch(
            file,
            0,
            declared == null ? null : Schemas.valueBranches(declared).get(tag),
            column.child(tag));
    return (in, vector, row) -> {
      ColumnVector selected = Vectors.selectBranch(vector, row, tag);
      value.decode(in, selected, row);
      vector.noNulls &= !selected.isNull[row];
      vector.isNull[row] = selected.isNull[row];
    };
  }

  private DatumDecoder value(Schema file, @Nullable Schema declared, Column column) {
    // Text that is JSON already goes to the sink, which keeps it as it is.
    if (column.kind() == Kind.JSON && file.getType() != Schema.Type.STRING) {
      return scalars(file, column).json(file);
    }
    switch (file.getType()) {
      case RECORD:
        return column.kind() == Kind.STRUCT
            ? new RecordDecoder(file, fields(file, declared, column), skippers)
            : otherShape(file, column);
      case ARRAY:
        return column.kind() == Kind.ARRAY
            ? array(file, declared, column)
            : otherShape(file, column);
      case MAP:
        return column.kind() == Kind.MAP ? map(file, declared, column) : otherShape(file, column);
      case ENUM:
        return scalars(file, column).symbols(Resolution.symbols(file, declared));
      default:
        boolean borrows =
            declared != null
                && Logical.of(file) == Logical.NONE
                && DatumInput.fixedSize(declared) == DatumInput.fixedSize(file);
        return scalars(file, column).of(file, borrows ? requireNonNull(declared) : file);
    }
  }

  private ScalarDecoders scalars(Schema file, Column column) {
    return new ScalarDecoders(
        sink(column),
        new InvalidValues(file, column, faults),
        column.kind(),
        column.kind().holdsJson() ? clock.forText() : clock);
  }

  private DatumDecoder otherShape(Schema file, Column column) {
    if (column.kind().isText()) {
      return scalars(file, column).json(file);
    }
    InvalidValues invalid = new InvalidValues(file, column, faults);
    return (in, vector, row) -> invalid.reject(in, in.position(), vector, row);
  }

  private DatumDecoder array(Schema file, @Nullable Schema declared, Column column) {
    Schema element = file.getElementType();
    return new ArrayDecoder(
        plan(element, declared == null ? null : declared.getElementType(), column.child(0)),
        Schemas.isZeroWidth(element));
  }

  private DatumDecoder map(Schema file, @Nullable Schema declared, Column column) {
    Schema key = Schema.create(Schema.Type.STRING);
    DatumDecoder values =
        plan(
            file.getValueType(),
            declared == null ? null : declared.getValueType(),
            column.child(1));
    return new MapDecoder(
        scalars(key, column.child(0)).string(),
        values,
        skippers.of(Arrays.asList(key, file.getValueType())),
        new InvalidValues(file, column, faults),
        faults);
  }

  /** Those of the file in its order, and then those that it lacks. */
  private List<FieldDecoder> fields(Schema file, @Nullable Schema declared, Column struct) {
    @Nullable Column[] targets = Resolution.fields(file, declared, struct, ignoreCase);
    Set<Column> missing =
        struct.children().stream()
            .filter(field -> projection.reads(field) && field != table.errorColumn())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    List<FieldDecoder> fields = new ArrayList<>();
    for (Schema.Field field : file.getFields()) {
      Column target = targets[field.pos()];
      if (target != null && missing.remove(target)) {
        Schema counterpart =
            declared == null ? null : declared.getFields().get(target.index()).schema();
        fields.add(new FieldDecoder(field, target, planValue(field.schema(), counterpart, target)));
      }
    }
    for (Column field : missing) {
      DatumDecoder value =
          declared == null ? NULL : byDefault(declared.getFields().get(field.index()), field);
      fields.add(new FieldDecoder(null, field, new ValueDecoder(ValueDecoder.REQUIRED, value)));
    }
    return fields;
  }

  private DatumDecoder byDefault(Schema.Field field, Column column) {
    // Many schemas give null as the default of a type that has no null.
    if (!field.hasDefaultValue() || JsonToDatum.defaultText(field).equals("null")) {
      return NULL;
    }
    byte[] datum = JsonToDatum.defaultOf(field, table.limits());
    String excerpt = "the default " + Excerpt.of(JsonToDatum.defaultText(field));
    Faults ownFaults = new Faults();
    DatumDecoder decoder =
        new DecoderPlanner(table, projection, WriterClock.of(clock.zone(), true, false), ownFaults)
            .plan(field.schema(), field.schema(), column);
    DatumInput constant = new DatumInput(table.limits());
    return (in, vector, row) -> {
      ownFaults.clear();
      if (datum != null) {
        constant.reset(datum, 0, datum.length);
        decoder.decode(constant, vector, row);
      }
      if (datum == null || !ownFaults.isEmpty()) {
        faults.invalid(column, in.position(), excerpt);
        Vectors.discard(vector, row);
      }
    };
  }
}
