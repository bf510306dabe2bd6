package io.propolis.avro.value;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumOutput;
import io.propolis.avro.datum.JsonToDatum;
import io.propolis.avro.datum.Skipper;
import io.propolis.avro.decode.Resolution;
import io.propolis.avro.schema.Logical;
import io.propolis.avro.schema.Schemas;
import io.propolis.core.table.Limits;
import io.propolis.core.text.Excerpt;
import io.propolis.core.text.Utf8;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the values of one schema in another, by the specification's rules of resolution. Unlike
 * Avro's own resolver, it refuses logical types that would give the same bytes another meaning.
 */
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
  private final Map<List<String>, Copier> records = new HashMap<>();
  private @Nullable Copier root;
  private String mismatch = "";
  private int pairs;

  private Projector(Schema writer, Schema reader, Limits limits) {
    this.limits = limits;
    try {
      root = plan(writer, reader, "$");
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

  private Copier plan(Schema writer, Schema reader, String place) throws Mismatch {
    if (++pairs > MAX_PAIRS) {
      throw new DatumException("the schemas have more than " + MAX_PAIRS + " parts to match");
    }
    if (writer.isUnion()) {
      Copier[] branches = new Copier[writer.getTypes().size()];
      for (int i = 0; i < branches.length; i++) {
        branches[i] = planBranch(writer.getTypes().get(i), writer.getTypes(), reader, place);
      }
      return (in, out) -> branches[in.readIndex(branches.length)].copy(in, out);
    }
    return planBranch(writer, Collections.singletonList(writer), reader, place);
  }

  private Copier planBranch(Schema writer, List<Schema> branches, Schema reader, String place)
      throws Mismatch {
    if (reader.isUnion()) {
      return intoUnion(writer, branches, reader, place);
    }
    if (sameKind(writer, branches, Collections.singletonList(reader)) == null
        && !promotes(writer, reader)) {
      throw new Mismatch(
          place,
          Excerpt.of(writer.getName()) + " cannot be read as " + Excerpt.of(reader.getName()));
    }
    switch (writer.getType()) {
      case RECORD:
        return record(writer, reader, place);
      case ARRAY:
        return items(
            plan(writer.getElementType(), reader.getElementType(), place + "[*]"),
            false,
            Schemas.isZeroWidth(writer.getElementType()));
      case MAP:
        return items(plan(writer.getValueType(), reader.getValueType(), place + ".*"), true, false);
      case ENUM:
        return symbols(writer, reader, place);
      default:
        return scalar(writer, reader, place);
    }
  }

  private Copier intoUnion(Schema writer, List<Schema> branches, Schema union, String place)
      throws Mismatch {
    Schema same = sameKind(writer, branches, union.getTypes());
    Schema chosen =
        same != null
            ? same
            : union.getTypes().stream()
                .filter(branch -> promotes(writer, branch))
                .findFirst()
                .orElse(null);
    if (chosen == null) {
      throw new Mismatch(place, "the union has no branch for " + Excerpt.of(writer.getFullName()));
    }
    int index = union.getIndexNamed(chosen.getFullName());
    Copier value = plan(writer, chosen, place);
    return (in, out) -> {
      out.writeLong(index);
      value.copy(in, out);
    };
  }

  private static @Nullable Schema sameKind(
      Schema writer, List<Schema> branches, List<Schema> candidates) {
    int index = Resolution.counterpart(writer, branches, candidates);
    return index != Resolution.NO_BRANCH
            && DatumInput.fixedSize(writer) == DatumInput.fixedSize(candidates.get(index))
        ? candidates.get(index)
        : null;
  }

  private static boolean promotes(Schema writer, Schema reader) {
    List<Schema.Type> numbers =
        Arrays.asList(Schema.Type.INT, Schema.Type.LONG, Schema.Type.FLOAT, Schema.Type.DOUBLE);
    List<Schema.Type> bytes = Arrays.asList(Schema.Type.STRING, Schema.Type.BYTES);
    return (numbers.contains(writer.getType())
            && numbers.indexOf(writer.getType()) < numbers.indexOf(reader.getType()))
        || (bytes.contains(writer.getType()) && bytes.contains(reader.getType()));
  }

  private Copier scalar(Schema writer, Schema reader, String place) throws Mismatch {
    Logical from = Logical.of(writer);
    Logical to = Logical.of(reader);
    boolean sameMeaning =
        from == to
            ? Logical.scale(writer) == Logical.scale(reader)
                && Logical.precision(writer) <= Logical.precision(reader)
            : from == Logical.NONE || to == Logical.NONE;
    if (!sameMeaning && writer.getType() != Schema.Type.STRING) {
      throw new Mismatch(
          place,
          Excerpt.of(writer.toString())
              + " does not mean the same as "
              + Excerpt.of(reader.toString()));
    }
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

  private static Copier symbols(Schema writer, Schema reader, String place) throws Mismatch {
    List<String> symbols = Resolution.symbols(writer, reader);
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

  private Copier record(Schema writer, Schema reader, String place) throws Mismatch {

    List<String> pair = Arrays.asList(writer.getFullName(), reader.getFullName());
    Copier known = records.get(pair);
    if (known != null) {
      return known;
    }
    Skipper[] written =
        writer.getFields().stream()
            .map(field -> skippers.of(field.schema()))
            .toArray(Skipper[]::new);
    Copier[] fields = new Copier[reader.getFields().size()];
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
    records.put(pair, copier);
    for (Schema.Field field : reader.getFields()) {
      Schema.Field source =
          Stream.concat(Stream.of(field.name()), field.aliases().stream())
              .map(writer::getField)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
      sources[field.pos()] = source == null ? 0 : source.pos();
      fields[field.pos()] =
          source == null
              ? byDefault(field, place)
              : plan(source.schema(), field.schema(), place + "." + field.name());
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
