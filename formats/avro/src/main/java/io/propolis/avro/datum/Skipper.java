package io.propolis.avro.datum;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.schema.Schemas;
import io.propolis.core.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Moves past a run of values without converting them, in one loop for all the scalars among them.
 */
public final class Skipper {
  private static final int VARINT = 0;
  private static final int BYTES = 1;
  private static final int FIXED = 2;
  private static final int NESTED = 3;
  private static final int REQUIRED = -1;
  private static final int UNUSUAL = Integer.MAX_VALUE;

  private interface Nested {
    void skip(DatumInput in);
  }

  private static final class Step {
    final int kind;
    final int nullBranch;
    final int size;
    final @Nullable Nested nested;

    Step(int kind, int nullBranch, int size, @Nullable Nested nested) {
      this.kind = kind;
      this.nullBranch = nullBranch;
      this.size = size;
      this.nested = nested;
    }
  }

  /** Plans skippers, sharing those of records, which may contain themselves. */
  public static final class Planner {
    private final IdentityHashMap<Schema, Skipper> records = new IdentityHashMap<>();

    public Skipper of(Schema schema) {
      return of(Collections.singletonList(schema));
    }

    public Skipper of(List<Schema> run) {
      return fill(new Skipper(), run);
    }

    private Skipper fill(Skipper skipper, List<Schema> run) {
      List<Step> steps = new ArrayList<>();
      for (Schema schema : run) {
        if (Schemas.isOptional(schema)) {
          steps.add(step(Schemas.withoutNull(schema), Schemas.nullBranch(schema)));
        } else if (!Schemas.isZeroWidth(schema)) {
          steps.add(step(schema, REQUIRED));
        }
      }
      skipper.steps = steps.toArray(new Step[0]);
      return skipper;
    }

    private Step step(Schema schema, int nullBranch) {
      switch (schema.getType()) {
        case INT:
        case LONG:
        case ENUM:
          return new Step(VARINT, nullBranch, 0, null);
        case STRING:
        case BYTES:
          return new Step(BYTES, nullBranch, 0, null);
        case BOOLEAN:
          return new Step(FIXED, nullBranch, 1, null);
        case FLOAT:
          return new Step(FIXED, nullBranch, Float.BYTES, null);
        case DOUBLE:
          return new Step(FIXED, nullBranch, Double.BYTES, null);
        case FIXED:
          return new Step(FIXED, nullBranch, schema.getFixedSize(), null);
        case RECORD:
          return new Step(NESTED, nullBranch, 0, record(schema));
        case ARRAY:
          return new Step(NESTED, nullBranch, 0, items(of(schema.getElementType())));
        case MAP:
          return new Step(
              NESTED,
              nullBranch,
              0,
              items(of(Arrays.asList(Schema.create(Schema.Type.STRING), schema.getValueType()))));
        default:
          return new Step(NESTED, nullBranch, 0, union(schema));
      }
    }

    private Nested record(Schema schema) {
      Skipper known = records.get(schema);
      Skipper fields = known == null ? new Skipper() : known;
      if (known == null) {
        records.put(schema, fields);
        fill(fields, Schemas.children(schema));
      }
      return in -> {
        in.enter();
        fields.skip(in);
        in.leave();
      };
    }

    private static Nested items(Skipper item) {
      boolean zeroWidth = item.steps.length == 0;
      return in -> {
        in.enter();
        for (int count = in.readItemCount(zeroWidth);
            count > 0;
            count = in.readItemCount(zeroWidth)) {
          for (int i = 0; i < count; i++) {
            item.skip(in);
          }
        }
        in.leave();
      };
    }

    private Nested union(Schema schema) {
      Skipper[] branches = new Skipper[schema.getTypes().size()];
      for (int i = 0; i < branches.length; i++) {
        branches[i] = of(schema.getTypes().get(i));
      }
      return in -> branches[in.readIndex(branches.length)].skip(in);
    }
  }

  private Step[] steps = new Step[0];

  private Skipper() {}

  public void skip(DatumInput in) {
    in.seek(skipAt(in.position(), in));
  }

  /** Gives the run's end, and may leave the input anywhere. */
  public int skipAt(int start, DatumInput in) {
    byte[] bytes = in.buffer();
    int limit = in.limit();
    int at = start;
    for (Step step : steps) {
      int end = at < limit - Long.BYTES ? endOfUsual(step, bytes, at) : UNUSUAL;
      at = end <= limit ? end : skipInFull(step, at, in);
    }
    return at;
  }

  /** The end of a null, a number or a short string, which may be past the limit. */
  private static int endOfUsual(Step step, byte[] bytes, int start) {
    int at = start;
    if (step.nullBranch != REQUIRED && bytes[at++] != 2 - 2 * step.nullBranch) {
      return bytes[start] == 2 * step.nullBranch ? at : UNUSUAL;
    }
    if (step.kind == BYTES) {
      return Varints.isSmall(bytes[at]) ? at + 1 + (bytes[at] >> 1) : UNUSUAL;
    }
    if (step.kind == VARINT) {
      int size = Varints.size(Words.get(bytes, at));
      return size == Varints.TOO_LONG ? UNUSUAL : at + size;
    }
    return step.kind == FIXED && step.size <= Long.BYTES ? at + step.size : UNUSUAL;
  }

  private static int skipInFull(Step step, int start, DatumInput in) {
    in.seek(start);
    if (step.nullBranch != REQUIRED && in.readIndex(2) == step.nullBranch) {
      return in.position();
    }
    if (step.kind == VARINT) {
      in.skipLong();
    } else if (step.kind == BYTES) {
      in.take(in.readLong());
    } else if (step.kind == FIXED) {
      in.take(step.size);
    } else {
      requireNonNull(step.nested).skip(in);
    }
    return in.position();
  }
}
