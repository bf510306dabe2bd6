package io.propolis.core.type;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A type, free of any host's classes. It prints in Hive's notation. */
public final class ColumnType {
  public static final int MAX_DECIMAL_PRECISION = 38;
  public static final int MAX_CHAR = 255;
  public static final int MAX_VARCHAR = 65_535;

  /** This many digits always fit a long. */
  public static final int MAX_COMPACT_PRECISION = 18;

  public static final int MICRO_DIGITS = 6;

  private static final int NANO_DIGITS = 9;

  private final Kind kind;
  private final int size;
  private final int scale;
  private final List<String> names;
  private final List<ColumnType> children;

  private ColumnType(
      Kind kind, int size, int scale, List<String> names, List<ColumnType> children) {
    this.kind = kind;
    this.size = size;
    this.scale = scale;
    this.names = Collections.unmodifiableList(new ArrayList<>(names));
    this.children = Collections.unmodifiableList(new ArrayList<>(children));
  }

  /** A type that has no parameters. */
  public static ColumnType of(Kind kind) {
    return sized(kind, 0);
  }

  /** A char or varchar. */
  public static ColumnType sized(Kind kind, int length) {
    return new ColumnType(kind, length, 0, Collections.emptyList(), Collections.emptyList());
  }

  public static ColumnType decimal(int precision, int scale) {
    return new ColumnType(
        Kind.DECIMAL, precision, scale, Collections.emptyList(), Collections.emptyList());
  }

  public static ColumnType numeric(int precision, int scale) {
    return new ColumnType(
        Kind.NUMERIC, precision, scale, Collections.emptyList(), Collections.emptyList());
  }

  /** A time or timestamp that holds only so many digits after the seconds. */
  public static ColumnType time(Kind kind, int digits) {
    return new ColumnType(
        kind, 0, NANO_DIGITS - digits, Collections.emptyList(), Collections.emptyList());
  }

  public static ColumnType array(ColumnType element) {
    return new ColumnType(
        Kind.ARRAY, 0, 0, Collections.emptyList(), Collections.singletonList(element));
  }

  public static ColumnType map(ColumnType key, ColumnType value) {
    return new ColumnType(Kind.MAP, 0, 0, Collections.emptyList(), Arrays.asList(key, value));
  }

  public static ColumnType struct(List<String> names, List<ColumnType> fields) {
    return new ColumnType(Kind.STRUCT, 0, 0, names, fields);
  }

  public static ColumnType union(List<ColumnType> branches) {
    return new ColumnType(Kind.UNION, 0, 0, Collections.emptyList(), branches);
  }

  public Kind kind() {
    return kind;
  }

  /** The precision of a decimal, or the length of a char or varchar. */
  public int size() {
    return size;
  }

  public int scale() {
    return scale;
  }

  /** The finest step of a time or timestamp. */
  public int nanosPerTick() {
    return (int) Math.pow(10, scale);
  }

  /** The field names of a struct. */
  public List<String> names() {
    return names;
  }

  /** An array's element, a map's key and value, a struct's fields or a union's branches. */
  public List<ColumnType> children() {
    return children;
  }

  /** The type inside any number of arrays. */
  public ColumnType innermost() {
    return kind == Kind.ARRAY ? children.get(0).innermost() : this;
  }

  /** The number of arrays around the {@link #innermost} type. */
  public int dimensions() {
    return kind == Kind.ARRAY ? 1 + children.get(0).dimensions() : 0;
  }

  /** This container with as many other children. */
  public ColumnType withChildren(List<ColumnType> others) {
    return new ColumnType(kind, size, scale, names, others);
  }

  /** This type with each scalar in it replaced. */
  public ColumnType withScalars(UnaryOperator<ColumnType> replacement) {
    return kind.isNested()
        ? withChildren(
            children.stream().map(child -> child.withScalars(replacement)).collect(toList()))
        : replacement.apply(this);
  }

  /** The type that holds this scalar's values in every Hive. */
  public ColumnType nearestInHive() {
    switch (kind) {
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return of(Kind.TIMESTAMP);
      case VOID:
      case TIME:
      case UUID:
      case NUMERIC:
      case JSON:
        return of(Kind.STRING);
      default:
        return this;
    }
  }

  /** The type that holds this scalar's values in Spark, whose times are microseconds. */
  public ColumnType nearestInSpark() {
    if (kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ) {
      return scale < NANO_DIGITS - MICRO_DIGITS ? of(Kind.STRING) : time(kind, MICRO_DIGITS);
    }
    return kind.isText() ? of(Kind.STRING) : nearestInHive();
  }

  /** The same time or timestamp as another of those kinds. */
  public ColumnType withKind(Kind other) {
    return new ColumnType(other, size, scale, names, children);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof ColumnType)) {
      return false;
    }
    ColumnType that = (ColumnType) other;
    return kind == that.kind
        && size == that.size
        && scale == that.scale
        && names.equals(that.names)
        && children.equals(that.children);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, size, scale, names, children);
  }

  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    switch (kind) {
      case DECIMAL:
        return name + "(" + size + "," + scale + ")";
      case CHAR:
      case VARCHAR:
        return name + "(" + size + ")";
      case NUMERIC:
        return size == 0 ? name : name + "(" + size + "," + scale + ")";
      case TIME:
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return scale > 0
            ? name + "(" + (NANO_DIGITS - scale) + ")"
            : kind == Kind.TIMESTAMPTZ ? "timestamp with local time zone" : name;
      case SESSION_TIME:
        return "timestamptz(" + (NANO_DIGITS - scale) + ")";
      case ARRAY:
      case MAP:
      case STRUCT:
        return name + childrenToString();
      case UNION:
        return "uniontype" + childrenToString();
      default:
        return name;
    }
  }

  private String childrenToString() {
    StringJoiner text = new StringJoiner(",", "<", ">");
    for (int i = 0; i < children.size(); i++) {
      text.add((names.isEmpty() ? "" : names.get(i) + ":") + children.get(i));
    }
    return text.toString();
  }
}
