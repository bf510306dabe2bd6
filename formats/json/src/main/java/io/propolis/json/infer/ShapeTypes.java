package io.propolis.json.infer;

import io.propolis.core.infer.Remark;
import io.propolis.core.time.ConnectTime;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Gives each shape its type, and remarks on every choice that is not the obvious one. */
final class ShapeTypes {
  private static final ColumnType STRING = ColumnType.of(Kind.STRING);

  private final ConnectSchemas annotations;
  private final List<Remark> remarks = new ArrayList<>();

  ShapeTypes(ConnectSchemas annotations) {
    this.annotations = annotations;
  }

  List<Remark> remarks() {
    return remarks;
  }

  ColumnType struct(Shape shape, List<String> keys) {
    List<ColumnType> types = new ArrayList<>();
    shape.fields.forEach((key, field) -> types.add(of(field, Remark.under(keys, key))));
    return ColumnType.struct(new ArrayList<>(shape.fields.keySet()), types);
  }

  ColumnType map(Shape shape, List<String> keys) {
    return ColumnType.map(STRING, of(shape.becomeMap(), keys));
  }

  private ColumnType of(Shape shape, List<String> keys) {
    ColumnType type = ofFilled(shape, keys);
    if (type.kind() != Kind.STRING && shape.has(Shape.Seen.EMPTY_TEXT)) {
      remarks.add(Remark.of(keys, "Empty strings are read as NULL"));
    }
    return type;
  }

  private ColumnType ofFilled(Shape shape, List<String> keys) {
    if (shape.isOnly(Shape.Seen.BOOLEAN)) {
      return ColumnType.of(Kind.BOOLEAN);
    }
    if (shape.has(Shape.Seen.NUMBER) && shape.isOnly(Shape.Seen.NUMBER, Shape.Seen.QUOTED_NUMBER)) {
      return number(shape.numbers, keys);
    }
    if (shape.isOnly(Shape.Seen.DATE)) {
      return ColumnType.of(Kind.DATE);
    }
    if (shape.isOnly(Shape.Seen.DATE, Shape.Seen.WALL_CLOCK, Shape.Seen.INSTANT)) {
      return time(shape, keys);
    }
    if (shape.isOnly(Shape.Seen.ARRAY)) {
      return ColumnType.array(of(shape.element(), keys));
    }
    if (!shape.isOnly(Shape.Seen.OBJECT)) {
      remarkOnText(shape, keys);
      return STRING;
    }
    if (shape.values == null && !DataKeys.inField(shape)) {
      return struct(shape, keys);
    }
    if (shape.members > 0) {
      remarks.add(Remark.of(keys, "Objects whose keys look like data are read as maps"));
    }
    return map(shape, keys);
  }

  private ColumnType number(Numbers numbers, List<String> keys) {
    ColumnType type = numbers.type();
    ConnectTime annotated = type.kind() == Kind.BIGINT ? annotations.timeAt(keys) : null;
    ColumnType time = annotated == null ? null : annotated.type();
    String unit = numbers.likelyUnit(keys.get(keys.size() - 1));
    if (annotated != null && time != null) {
      remarks.add(Remark.isTime(keys, annotated.formats(), time));
    } else if (unit != null) {
      remarks.add(Remark.seemsTime(keys, unit));
    }
    if (type.kind() != Kind.BIGINT && type.kind() != Kind.DOUBLE) {
      remarks.add(
          Remark.of(
              keys,
              "A DOUBLE would lose digits, so they are all kept. Declare a DECIMAL if you know the"
                  + " scale"));
    }
    return type;
  }

  private ColumnType time(Shape shape, List<String> keys) {
    boolean instants = shape.has(Shape.Seen.INSTANT);
    if (instants && !shape.isOnly(Shape.Seen.INSTANT)) {
      remarks.add(Remark.of(keys, "Some times have a zone and some have none"));
    }
    return ColumnType.time(
        instants ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP,
        (shape.hasNanos ? EpochUnit.NANOS : EpochUnit.MICROS).digits());
  }

  private void remarkOnText(Shape shape, List<String> keys) {
    ColumnType instant = ColumnType.time(Kind.TIMESTAMPTZ, EpochUnit.MICROS.digits());
    if (shape.isOnly(Shape.Seen.TWITTER_TIME)) {
      remarks.add(Remark.isTime(keys, TextKinds.TWITTER, instant));
    } else if (shape.isOnly(Shape.Seen.RFC_1123_TIME)) {
      remarks.add(Remark.isTime(keys, TextKinds.RFC_1123, instant));
    } else if (shape.seen.isEmpty()) {
      remarks.add(Remark.of(keys, "With no value to go by, the type is text"));
    } else if (Stream.of(Shape.Seen.BOOLEAN, Shape.Seen.NUMBER, Shape.Seen.ARRAY, Shape.Seen.OBJECT)
        .anyMatch(shape::has)) {
      remarks.add(Remark.of(keys, Remark.MIXED));
    }
  }
}
