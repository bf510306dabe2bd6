package io.propolis.avro.value;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumOutput;
import io.propolis.avro.datum.JsonToDatum;
import io.propolis.avro.datum.Skipper;
import io.propolis.avro.resolve.Plan;
import io.propolis.avro.resolve.Resolver;
import io.propolis.avro.schema.Schemas;
import io.propolis.core.table.Limits;
import io.propolis.core.text.Excerpt;
import io.propolis.core.text.Utf8;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Rewrites the values of one schema in another, as their {@link Plan} says. */
public final class Projector {
  private static final int MAX_PAIRS = 100_000;

  private interface Copier {
    void copy(DatumInput in, DatumOutput out);
  }

  /** The first reason why the schemas do not match. */
  private static final class Mismatch extends Exception {
    private static final long serialVersionUID = 1L;

    Mismatch(String place, String why) {
      super("the schemas do not match at " + Excerpt.of(place) + ": " + why, null, false, false);
    }
  }

  private final Limits limits;
  private final Skipper.Planner skippers = new Skipper.Planner();
  private final IdentityHashMap<Plan, Copier> records = new IdentityHashMap<>();
  private @Nullable Copier root;
  private String mismatch = "";
  private int pairs;

  private Projector(Schema writer, Schema reader, Limits limits) {
    this.limits = limits;
    try {
      root = copier(Resolver.toSchema(writer, reader), "$");
    } catch (Mismatch e) {
      mismatch = String.valueOf(e.getMessage());
    }
  }

  /** Projectors by the reader's schema, and then by the writer's. */
  public static SchemaCache<SchemaCache<Projector>> cache(Limits limits) {
    return new SchemaCache<>(
        reader -> new SchemaCache<>(writer -> new Projector(writer, reader, limits)));
  }

  /** Whether every value of the writer's schema can be projected. */
  public boolean matches() {
    return root != null;
  }

  public void project(DatumInput in, DatumOutput out) {
    if (root == null) {
      throw new DatumException(mismatch);
    }
    root.copy(in, out);
    in.requireEnd();
  }

  private Copier copier(Plan plan, String place) throws Mismatch {
    if (++pairs > MAX_PAIRS) {
      throw new DatumException("the schemas have more than " + MAX_PAIRS + " parts to match");
    }
    switch (plan.step()) {
      case CHOOSE:
        Copier[] branches = new Copier[plan.parts().size()];
        for (int i = 0; i < branches.length; i++) {
          branches[i] = copier(plan.parts().get(i), place);
        }
        return (in, out) -> branches[in.readIndex(branches.length)].copy(in, out);
      case INTO_BRANCH:
        Copier value = copier(plan.parts().get(0), place);
        return (in, out) -> {
          out.writeLong(plan.branch());
          value.copy(in, out);
        };
      case RECORD:
        return record(plan, place);
      case ITEMS:
        boolean keyed = plan.file().getType() == Schema.Type.MAP;
        Plan item = plan.parts().get(0);
        return items(
            copier(item, place + (keyed ? ".*" : "[*]")),
            keyed,
            !keyed && Schemas.isZeroWidth(item.file()));
      case VALUE:
        return plan.file().getType() == Schema.Type.ENUM
            ? symbols(plan, place)
            : scalar(plan.file(), plan.target().schema(), place);
      default:
        throw new Mismatch(place, plan.problem());
    }
  }

  private Copier scalar(Schema writer, Schema reader, String place) {
    if (writer.getType() == Schema.Type.FLOAT && reader.getType() == Schema.Type.DOUBLE) {
      return (in, out) -> out.writeDouble(in.readFloat());
    }
    if (writer.getType() == Schema.Type.INT || writer.getType() == Schema.Type.LONG) {
      if (reader.getType() == Schema.Type.FLOAT) {
        return (in, out) -> out.writeFloat((float) in.readLong());
      }
      if (reader.getType() == Schema.Type.DOUBLE) {
        return (in, out) -> out.writeDouble((double) in.readLong());
      }
    }
    if (writer.getType() == Schema.Type.BYTES && reader.getType() == Schema.Type.STRING) {
      return (in, out) -> {
        int start = in.take(in.readLong());
        if (!Utf8.isValid(in.buffer(), start, in.position() - start)) {
          throw new DatumException("the bytes at " + Excerpt.of(place) + " are not UTF-8");
        }
        out.writeBytes(-1, in.buffer(), start, in.position() - start);
      };
    }
    return verbatim(writer);
  }

  private Copier verbatim(Schema schema) {
    Skipper skipper = skippers.of(schema);
    return (in, out) -> {
      int start = in.position();
      skipper.skip(in);
      out.bytes().write(in.buffer(), start, in.position() - start);
    };
  }

  private static Copier symbols(Plan plan, String place) throws Mismatch {
    Schema reader = plan.target().schema();
    List<String> symbols = plan.symbols();
    int[] ordinals = new int[symbols.size()];
    for (int i = 0; i < ordinals.length; i++) {
      if (!reader.hasEnumSymbol(symbols.get(i))) {
        throw new Mismatch(place, "the enum has no symbol " + Excerpt.of(symbols.get(i)));
      }
      ordinals[i] = reader.getEnumOrdinal(symbols.get(i));
    }
    return (in, out) -> out.writeLong(ordinals[in.readIndex(ordinals.length)]);
  }

  private Copier items(Copier item, boolean keyed, boolean zeroWidth) {
    Copier key = verbatim(Schema.create(keyed ? Schema.Type.STRING : Schema.Type.NULL));
    return (in, out) -> {
      in.enter();
      for (int count = in.readItemCount(zeroWidth);
          count > 0;
          count = in.readItemCount(zeroWidth)) {
        out.writeLong(count);
        for (int i = 0; i < count; i++) {
          key.copy(in, out);
          item.copy(in, out);
        }
      }
      out.writeLong(0);
      in.leave();
    };
  }

  private Copier record(Plan plan, String place) throws Mismatch {
    Schema writer = plan.file();
    Copier known = records.get(plan);
    if (known != null) {
      return known;
    }
    Skipper[] written =
        writer.getFields().stream()
            .map(field -> skippers.of(field.schema()))
            .toArray(Skipper[]::new);
    Copier[] fields = new Copier[plan.fields().size()];
    int[] sources = new int[fields.length];
    boolean zeroWidth = Schemas.isZeroWidth(writer);
    Copier copier =
        (in, out) -> {
          in.enter();
          if (zeroWidth) {
            in.countEmptyItems(1);
          }
          int[] starts = new int[written.length + 1];
          for (int i = 0; i < written.length; i++) {
            starts[i] = in.position();
            written[i].skip(in);
          }
          starts[written.length] = in.position();
          for (int i = 0; i < fields.length; i++) {
            in.seek(starts[sources[i]]);
            fields[i].copy(in, out);
          }
          in.seek(starts[written.length]);
          in.leave();
          if (out.bytes().length() > limits.recordBytes()) {
            throw new DatumException(limits.tooLarge("the result"));
          }
        };
    records.put(plan, copier);
    for (int i = 0; i < fields.length; i++) {
      Plan.Field field = plan.fields().get(i);
      Schema.Field source = field.source();
      sources[i] = source == null ? 0 : source.pos();
      fields[i] =
          source == null
              ? byDefault(field.declared(), place)
              : copier(field.plan(), place + "." + field.declared().name());
    }
    return copier;
  }

  private Copier byDefault(Schema.Field field, String place) throws Mismatch {
    byte[] datum = JsonToDatum.defaultOf(field, limits);
    if (datum == null) {
      throw new Mismatch(
          place + "." + field.name(),
          "the field is not in the writer's schema, and has no valid default");
    }
    return (in, out) -> out.bytes().write(datum);
  }
}
