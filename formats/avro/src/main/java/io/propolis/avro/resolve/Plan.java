package io.propolis.avro.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.JsonToDatum;
import io.propolis.avro.schema.ConnectNames;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.Schemas;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * How the values of one schema become a {@link Target}, as data. {@link Resolver} makes it once,
 * and decoders into vectors and copiers into other schemas are both built from it.
 */
public final class Plan {
  /** What is done with a value. */
  public enum Step {
    /** The value is a union's. The parts are its branches. */
    CHOOSE,
    /** It goes into a branch of the target's union, by the one part. */
    INTO_BRANCH,
    /** It goes into one field of a struct that stands for a union, by the one part. */
    INTO_FIELD,

    /** It is a record, which fills the fields. */
    RECORD,
    /** It is an array or map. The one part is that of its items. */
    ITEMS,
    /**
     * It is an array of records that makes a map. The parts are their two fields, in the file's
     * order.
     */
    PAIRS,
    /** It is taken as a whole: a null, a scalar, or anything that goes into text. */
    VALUE,
    /** It has no place in the target. */
    MISMATCH
  }

  /** One field of the target, and where its value comes from. */
  public static final class Field {
    /** For a field that the file lacks. */
    public enum Absence {
      NULL,
      DEFAULT,
      INVALID
    }

    private final Target target;
    private final Schema.@Nullable Field source;
    private final Schema.@Nullable Field declared;
    private final Function<Schema, Plan> resolver;
    private @Nullable Plan plan;

    Field(
        Target target,
        Schema.@Nullable Field source,
        Schema.@Nullable Field declared,
        Function<Schema, Plan> resolver) {
      this.target = target;
      this.source = source;
      this.declared = declared;
      this.resolver = resolver;
    }

    public Target target() {
      return target;
    }

    /** Null if the file lacks it. */
    public Schema.@Nullable Field source() {
      return source;
    }

    public Schema.Field declared() {
      return requireNonNull(declared);
    }

    public Absence absence() {
      if (declared == null) {
        return Absence.NULL;
      }
      if (declared.hasDefaultValue()) {
        // Many schemas give null as the default of a type that has no null.
        return target.isColumn() && JsonToDatum.defaultText(declared).equals("null")
            ? Absence.NULL
            : Absence.DEFAULT;
      }
      return target.isColumn() && Schemas.allowsNull(declared.schema())
          ? Absence.NULL
          : Absence.INVALID;
    }

    /**
     * That of the file's field, or else of the default. It is made when first asked for, as most
     * fields are never read and a record may contain itself.
     */
    public Plan plan() {
      if (plan == null) {
        plan = resolver.apply((source != null ? source : declared()).schema());
      }
      return plan;
    }
  }

  private final Step step;
  private final Schema file;
  private final Target target;
  private final List<Plan> parts;
  private final List<Field> fields = new ArrayList<>();
  private int branch;
  private String problem = "";

  Plan(Step step, Schema file, Target target, Plan... parts) {
    this.step = step;
    this.file = file;
    this.target = target;
    this.parts = Arrays.asList(parts);
  }

  static Plan intoBranch(Schema file, Target union, int branch, Plan value) {
    Plan plan = new Plan(Step.INTO_BRANCH, file, union, value);
    plan.branch = branch;
    return plan;
  }

  static Plan mismatch(Schema file, Target target, String problem) {
    Plan plan = new Plan(Step.MISMATCH, file, target);
    plan.problem = problem;
    return plan;
  }

  public Step step() {
    return step;
  }

  public Schema file() {
    return file;
  }

  public Target target() {
    return target;
  }

  public List<Plan> parts() {
    return parts;
  }

  /** In the target's order. */
  public List<Field> fields() {
    return fields;
  }

  public int branch() {
    return branch;
  }

  public String problem() {
    return problem;
  }

  /**
   * The schema that says what a scalar means: the file's, unless only the table's has a logical
   * type.
   */
  private Schema meaning() {
    Schema declared = target.schemaIfAny();
    return declared != null
            && logicalOf(file) == Logical.NONE
            && DatumInput.fixedSize(declared) == DatumInput.fixedSize(file)
        ? declared
        : file;
  }

  private Logical logicalOf(Schema schema) {
    Logical logical = Logical.of(schema);
    Kind kind = target.column().kind();
    return logical == Logical.NONE && (kind.isTime() || kind == Kind.TIME)
        ? ConnectNames.meaningOf(schema)
        : logical;
  }

  /** What a scalar means to its column. */
  public Logical logical() {
    return logicalOf(meaning());
  }

  public int scale() {
    return Logical.scale(meaning());
  }

  /**
   * For each of an enum's symbols, the target's: its default, if it has one and lacks the symbol.
   */
  public List<String> symbols() {
    Schema declared = target.schemaIfAny();
    if (declared == null || declared.getEnumDefault() == null) {
      return file.getEnumSymbols();
    }
    return file.getEnumSymbols().stream()
        .map(symbol -> declared.hasEnumSymbol(symbol) ? symbol : declared.getEnumDefault())
        .collect(toList());
  }
}
