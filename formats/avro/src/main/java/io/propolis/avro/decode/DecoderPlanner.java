package io.propolis.avro.decode;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.JsonToDatum;
import io.propolis.avro.datum.Skipper;
import io.propolis.avro.resolve.Plan;
import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.Schemas;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.TableException;
import io.propolis.core.scan.Faults;
import io.propolis.core.table.Audit;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import io.propolis.json.decode.SpelledDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** Chooses the decoder for each step of a {@link Plan}, once for a projection. */
final class DecoderPlanner {
  private static final DatumDecoder NULL = (in, vector, row) -> Vectors.setNull(vector, row);

  private final Table table;
  private final Projection projection;
  private final WriterClock clock;
  private final Faults faults;
  private final MemoryBudget memory;
  private final Skipper.Planner skippers = new Skipper.Planner();
  private final Map<Column, ValueSink> sinks = new HashMap<>();

  DecoderPlanner(
      Table table, Projection projection, WriterClock clock, Faults faults, MemoryBudget memory) {
    this.table = table;
    this.projection = projection;
    this.clock = clock;
    this.faults = faults;
    this.memory = memory;
  }

  /** Takes the plan of a flat record. Gives null where runs would not pay. */
  @Nullable RunDecoder runsOf(Plan record) {
    return record.step() == Plan.Step.RECORD
        ? RunDecoder.of(record.file(), fields(record), this::sink, faults)
        : null;
  }

  ValueDecoder of(Plan plan) {
    boolean optional = Schemas.isOptional(plan.file());
    int nullBranch = optional ? Schemas.nullBranch(plan.file()) : ValueDecoder.REQUIRED;
    Plan present = optional ? plan.parts().get(1 - nullBranch) : plan;
    return ShortCuts.before(
        new ValueDecoder(nullBranch, step(present)),
        present.file(),
        sink(plan.target().column()),
        clock);
  }

  private ValueSink sink(Column column) {
    return sinks.computeIfAbsent(
        column, key -> ValueSink.of(key, table, table.timeZoneOr(clock.zone())));
  }

  private DatumDecoder step(Plan plan) {
    switch (plan.step()) {
      case CHOOSE:
        DatumDecoder[] branches =
            plan.parts().stream().map(this::step).toArray(DatumDecoder[]::new);
        return (in, vector, row) -> branches[in.readIndex(branches.length)].decode(in, vector, row);
      case INTO_BRANCH:
        return intoBranch(plan.branch(), step(plan.parts().get(0)));
      case INTO_FIELD:
        return intoField(plan.parts().get(0));
      case RECORD:
        return new RecordDecoder(plan.file(), fields(plan), skippers);
      case ITEMS:
        return plan.file().getType() == Schema.Type.MAP
            ? map(plan)
            : new ArrayDecoder(
                plan.target().column(),
                memory,
                of(plan.parts().get(0)),
                Schemas.isZeroWidth(plan.file().getElementType()));
      case PAIRS:
        return pairs(plan);
      case VALUE:
        return value(plan);
      default:
        InvalidValues invalid = invalid(plan);
        return (in, vector, row) -> invalid.reject(in, in.position(), plan.problem(), vector, row);
    }
  }

  private static DatumDecoder intoBranch(int tag, DatumDecoder value) {
    return (in, vector, row) -> {
      ColumnVector selected = Vectors.selectBranch(vector, row, tag);
      value.decode(in, selected, row);
      vector.noNulls &= !selected.isNull[row];
      vector.isNull[row] = selected.isNull[row];
    };
  }

  private DatumDecoder intoField(Plan branch) {
    Column field = branch.target().column();
    Skipper unread = skippers.of(branch.file());
    DatumDecoder value = projection.reads(field) ? step(branch) : null;
    Audit audit = table.audit();
    if (audit != null) {
      audit.filled(field);
    }
    return (in, vector, row) -> {
      ColumnVector[] fields = ((StructColumnVector) vector).fields;
      Vectors.setNull(fields, row);
      vector.isNull[row] = false;
      if (value == null) {
        unread.skip(in);
      } else {
        value.decode(in, fields[field.index()], row);
      }
    };
  }

  private DatumDecoder value(Plan plan) {
    Schema file = plan.file();
    Column column = plan.target().column();
    if (file.getType() == Schema.Type.NULL) {
      return NULL;
    }
    boolean container = file.getType() == Schema.Type.RECORD || !Schemas.children(file).isEmpty();
    // Text that is JSON already goes to the sink, which keeps it as it is.
    if (column.kind() == Kind.JSON
        ? file.getType() != Schema.Type.STRING
        : container && column.kind().isText()) {
      return scalars(file, column).json(file, memory);
    }
    if (container) {
      InvalidValues invalid = invalid(plan);
      return (in, vector, row) -> invalid.reject(in, in.position(), vector, row);
    }
    boolean text = file.getType() == Schema.Type.STRING || file.getType() == Schema.Type.BYTES;
    if (text && column.kind().isNested() && plan.logical() == Logical.NONE) {
      return spelled(plan);
    }
    if (file.getType() == Schema.Type.STRING && table.base64Scale(column).isPresent()) {
      throw new TableException(
          "Column "
              + column
              + " is an Avro string, and "
              + TableProperties.BASE64_SCALE_PREFIX
              + "<column> applies only to JSON");
    }
    return file.getType() == Schema.Type.ENUM
        ? scalars(file, column).symbols(plan.symbols())
        : scalars(file, column).of(file, plan.logical(), plan.scale());
  }

  /** For a string or bytes that holds JSON. */
  private DatumDecoder spelled(Plan plan) {
    Column column = plan.target().column();
    SpelledDecoder json = new SpelledDecoder(table, column, projection, faults, memory);
    InvalidValues invalid = invalid(plan);
    String problem =
        "does not fit "
            + Excerpt.of(column.type().toString())
            + ", as it is no JSON array or object";
    return (in, vector, row) -> {
      int start = in.position();
      int text = in.take(in.readLong());
      if (!json.decode(in.buffer(), text, in.position() - text, start, vector, row)) {
        invalid.reject(in, start, problem, vector, row);
      }
    };
  }

  private InvalidValues invalid(Plan plan) {
    return new InvalidValues(plan.file(), plan.target().column(), faults, null);
  }

  private ScalarDecoders scalars(Schema file, Column column) {
    return new ScalarDecoders(
        sink(column),
        new InvalidValues(file, column, faults, sink(column)),
        column.kind(),
        column.kind().holdsJson() ? clock.forText() : clock);
  }

  private DatumDecoder map(Plan plan) {
    Column column = plan.target().column();
    Schema key = Schema.create(Schema.Type.STRING);
    DatumDecoder keys = scalars(key, column.child(0)).string();
    DatumDecoder values = of(plan.parts().get(0));
    DatumDecoder entry =
        (in, map, slot) -> {
          keys.decode(in, ((MapColumnVector) map).keys, slot);
          values.decode(in, ((MapColumnVector) map).values, slot);
        };
    return new MapDecoder(
        column,
        memory,
        entry,
        skippers.of(Arrays.asList(key, plan.file().getValueType())),
        invalid(plan),
        faults);
  }

  private DatumDecoder pairs(Plan plan) {
    Schema item = plan.file().getElementType();
    DatumDecoder first = of(plan.parts().get(0));
    DatumDecoder second = of(plan.parts().get(1));
    boolean keyFirst = plan.parts().get(0).target().column().index() == 0;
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
          first.decode(in, keyFirst ? map.keys : map.values, slot);
          second.decode(in, keyFirst ? map.values : map.keys, slot);
          in.leave();
        };
    return new MapDecoder(
        plan.target().column(), memory, entry, skippers.of(item), invalid(plan), faults);
  }

  /** Those of the file in its order, and then those that it lacks. */
  private List<FieldDecoder> fields(Plan record) {
    List<FieldDecoder> fields = new ArrayList<>();
    for (Plan.Field field : record.fields()) {
      Column target = field.target().column();
      if (projection.reads(target) && target != table.errorColumn()) {
        fields.add(
            new FieldDecoder(
                field.source(),
                target,
                field.source() != null
                    ? of(field.plan())
                    : new ValueDecoder(ValueDecoder.REQUIRED, absent(field, target))));
      }
    }
    Audit audit = table.audit();
    if (audit != null) {
      tell(audit, record);
    }
    fields.sort(
        Comparator.comparingInt(
            field -> field.source == null ? Integer.MAX_VALUE : field.source.pos()));
    return fields;
  }

  private void tell(Audit audit, Plan record) {
    List<Schema.Field> left = new ArrayList<>(record.file().getFields());
    for (Plan.Field field : record.fields()) {
      Column target = field.target().column();
      if (projection.reads(target)
          && (field.source() != null || field.absence() == Plan.Field.Absence.DEFAULT)) {
        audit.filled(target);
        left.remove(field.source());
      }
    }
    left.forEach(field -> audit.leftOut(record.target().column(), field.name()));
  }

  private DatumDecoder absent(Plan.Field field, Column column) {
    switch (field.absence()) {
      case NULL:
        return NULL;
      case DEFAULT:
        return byDefault(field, column);
      default:
        String name = "the field " + Excerpt.of(field.declared().name());
        return (in, vector, row) -> {
          faults.invalid(
              column,
              in.position(),
              name,
              "is not in the file, and the table's schema requires it with no default");
          Vectors.setNull(vector, row);
        };
    }
  }

  private DatumDecoder byDefault(Plan.Field field, Column column) {
    byte[] datum = JsonToDatum.defaultOf(field.declared(), table.limits());
    String excerpt = "the default " + Excerpt.of(JsonToDatum.defaultText(field.declared()));
    Faults ownFaults = new Faults();
    DatumDecoder decoder =
        new DecoderPlanner(
                table,
                projection,
                WriterClock.of(clock.zone(), Calendar.ISO, false),
                ownFaults,
                memory)
            .of(field.plan());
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
