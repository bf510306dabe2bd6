package io.propolis.avro.decode;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.JsonToDatum;
import io.propolis.avro.datum.Skipper;
import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.ConnectNames;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.scan.Faults;
import io.propolis.core.table.Table;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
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

  private final Skipper.Planner skippers = new Skipper.Planner();
  private final Map<Column, ValueSink> sinks = new HashMap<>();

  public DecoderPlanner(Table table, Projection projection, WriterClock clock, Faults faults) {
    this.table = table;
    this.projection = projection;
    this.clock = clock;
    this.faults = faults;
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
    ValueDecoder plain =
        new ValueDecoder(
            nullBranch, branch(present, Schemas.valueBranches(file), declared, column));
    return ShortCuts.before(plain, present, sink(column), clock);
  }

  private DatumDecoder union(Schema file, @Nullable Schema declared, Column column) {
    DatumDecoder[] branches = new DatumDecoder[file.getTypes().size()];
    List<Schema> values = Schemas.valueBranches(file);
    for (int i = 0; i < branches.length; i++) {
      branches[i] = branch(file.getTypes().get(i), values, declared, column);
    }
    return (in, vector, row) -> branches[in.readIndex(branches.length)].decode(in, vector, row);
  }

  private ValueSink sink(Column column) {
    return sinks.computeIfAbsent(
        column, key -> ValueSink.of(key, table, table.timeZoneOr(clock.zone())));
  }

  private DatumDecoder branch(
      Schema file, List<Schema> branches, @Nullable Schema declared, Column column) {
    if (file.getType() == Schema.Type.NULL) {
      return NULL;
    }
    if (column.kind() != Kind.UNION) {
      Schema counterpart = declared == null ? null : Schemas.withoutNull(declared);
      if (counterpart != null
          && column.kind() == Kind.STRUCT
          && column.parent() != null
          && Resolution.belongsToAnother(file, branches, counterpart)) {
        return noBranch(file, column);
      }
      boolean alike =
          counterpart != null
              && (counterpart.getType() == file.getType()
                  || (counterpart.getType() == Schema.Type.MAP
                      && file.getType() == Schema.Type.ARRAY));
      return value(file, alike ? counterpart : null, column);
    }
    int tag = Resolution.branch(file, branches, declared, column, table.keys());
    if (tag == Resolution.NO_BRANCH) {
      return noBranch(file, column);
    }
    DatumDecoder value =
        branch(
            file,
            Collections.singletonList(file),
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
            : column.kind() == Kind.MAP ? pairs(file, declared, column) : otherShape(file, column);
      case MAP:
        return column.kind() == Kind.MAP ? map(file, declared, column) : otherShape(file, column);
      case ENUM:
        return scalars(file, column).symbols(Resolution.symbols(file, declared));
      default:
        Logical own = meaningOf(file, column);
        boolean borrows =
            declared != null
                && own == Logical.NONE
                && DatumInput.fixedSize(declared) == DatumInput.fixedSize(file);
        Schema meaning = borrows ? requireNonNull(declared) : file;
        return scalars(file, column).of(file, meaningOf(meaning, column), Logical.scale(meaning));
    }
  }

  private static Logical meaningOf(Schema schema, Column column) {
    Logical logical = Logical.of(schema);
    return logical == Logical.NONE && (column.kind().isTime() || column.kind() == Kind.TIME)
        ? ConnectNames.meaningOf(schema)
        : logical;
  }

  private DatumDecoder noBranch(Schema file, Column column) {
    InvalidValues invalid = new InvalidValues(file, column, faults, null);
    String problem =
        "is of the type " + Excerpt.of(file.getFullName()) + ", for which the table has no branch";
    return (in, vector, row) -> invalid.reject(in, in.position(), problem, vector, row);
  }

  private ScalarDecoders scalars(Schema file, Column column) {
    return new ScalarDecoders(
        sink(column),
        new InvalidValues(file, column, faults, sink(column)),
        column.kind(),
        column.kind().holdsJson() ? clock.forText() : clock);
  }

  private DatumDecoder otherShape(Schema file, Column column) {
    if (column.kind().isText()) {
      return scalars(file, column).json(file);
    }
    InvalidValues invalid = new InvalidValues(file, column, faults, null);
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
    DatumDecoder keys = scalars(key, column.child(0)).string();
    return new MapDecoder(
        (in, map, slot) -> {
          keys.decode(in, ((MapColumnVector) map).keys, slot);
          values.decode(in, ((MapColumnVector) map).values, slot);
        },
        skippers.of(Arrays.asList(key, file.getValueType())),
        new InvalidValues(file, column, faults, null),
        faults);
  }

  /** Avro's own maps have only strings as keys, so writers make other maps into arrays of pairs. */
  private DatumDecoder pairs(Schema file, @Nullable Schema declared, Column column) {
    Schema item = file.getElementType();
    Schema pair = Schemas.withoutNull(item);
    List<String> names =
        pair.getType() != Schema.Type.RECORD
            ? Collections.emptyList()
            : pair.getFields().stream()
                .map(field -> field.name().toLowerCase(Locale.ROOT))
                .collect(toList());
    if (names.size() != 2
        || !names.contains("key")
        || !names.contains("value")
        || Schemas.isZeroWidth(item)) {
      return otherShape(file, column);
    }
    int key = names.indexOf("key");
    DatumDecoder[] halves = new DatumDecoder[2];
    halves[key] = plan(pair.getFields().get(key).schema(), null, column.child(0));
    halves[1 - key] =
        plan(
            pair.getFields().get(1 - key).schema(),
            declared == null ? null : declared.getValueType(),
            column.child(1));
    int branches = item.isUnion() ? item.getTypes().size() : 0;
    int nullBranch = item.isUnion() ? Schemas.nullBranch(item) : -1;
    DatumDecoder entry =
        (in, vector, slot) -> {
          MapColumnVector map = (MapColumnVector) vector;
          if (branches > 0 && in.readIndex(branches) == nullBranch) {
            Vectors.setNull(map.keys, slot);
            Vectors.setNull(map.values, slot);
            return;
          }
          in.enter();
          for (int half = 0; half < 2; half++) {
            halves[half].decode(in, half == key ? map.keys : map.values, slot);
          }
          in.leave();
        };
    return new MapDecoder(
        entry, skippers.of(item), new InvalidValues(file, column, faults, null), faults);
  }

  /** Those of the file in its order, and then those that it lacks. */
  private List<FieldDecoder> fields(Schema file, @Nullable Schema declared, Column struct) {
    Schema.@Nullable Field[] sources = Resolution.fields(file, declared, struct, table.keys());
    List<FieldDecoder> fields = new ArrayList<>();
    for (Column target : struct.children()) {
      if (!projection.reads(target) || target == table.errorColumn()) {
        continue;
      }
      Schema.Field source = sources[target.index()];
      Schema.Field own = declared == null ? null : declared.getFields().get(target.index());
      fields.add(
          new FieldDecoder(
              source,
              target,
              source != null
                  ? planValue(source.schema(), own == null ? null : own.schema(), target)
                  : new ValueDecoder(
                      ValueDecoder.REQUIRED, own == null ? NULL : byDefault(own, target))));
    }
    fields.sort(
        Comparator.comparingInt(
            field -> field.source == null ? Integer.MAX_VALUE : field.source.pos()));
    return fields;
  }

  private DatumDecoder byDefault(Schema.Field field, Column column) {
    Schema type = field.schema();
    if (!field.hasDefaultValue()
        && Schemas.valueBranches(type).size() == (type.isUnion() ? type.getTypes().size() : 1)) {
      return (in, vector, row) -> {
        faults.invalid(
            column,
            in.position(),
            "the field " + Excerpt.of(field.name()),
            "is not in the file, and the table's schema requires it with no default");
        Vectors.setNull(vector, row);
      };
    }
    // Many schemas give null as the default of a type that has no null.
    if (!field.hasDefaultValue() || JsonToDatum.defaultText(field).equals("null")) {
      return NULL;
    }
    byte[] datum = JsonToDatum.defaultOf(field, table.limits());
    String excerpt = "the default " + Excerpt.of(JsonToDatum.defaultText(field));
    Faults ownFaults = new Faults();
    DatumDecoder decoder =
        new DecoderPlanner(
                table, projection, WriterClock.of(clock.zone(), Calendar.ISO, false), ownFaults)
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
