package io.propolis.core.type;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place in a table's type: the row, a column, or anything nested in one. Places are numbered
 * depth first, so those inside one form a range of ids.
 */
public final class Column {
  private final @Nullable Column parent;
  private final int index;
  private final ColumnType type;
  private final int id;
  private final int endId;
  private final List<Column> children;

  private Column(@Nullable Column parent, int index, ColumnType type, int id) {
    this.parent = parent;
    this.index = index;
    this.type = type;
    this.id = id;
    List<Column> inside = new ArrayList<>();
    int nextId = id + 1;
    for (ColumnType childType : type.children()) {
      Column child = new Column(this, inside.size(), childType, nextId);
      inside.add(child);
      nextId = child.endId;
    }
    this.endId = nextId;
    this.children = Collections.unmodifiableList(inside);
  }

  public static Column root(ColumnType rowType) {
    return new Column(null, 0, rowType, 0);
  }

  /** The one column of a row. */
  public static Column alone(String name, ColumnType type) {
    return root(ColumnType.struct(Collections.singletonList(name), Collections.singletonList(type)))
        .child(0);
  }

  public @Nullable Column parent() {
    return parent;
  }

  /** The position among the parent's children. */
  public int index() {
    return index;
  }

  public ColumnType type() {
    return type;
  }

  public Kind kind() {
    return type.kind();
  }

  public List<Column> children() {
    return children;
  }

  public Column child(int position) {
    return children.get(position);
  }

  /** The name of a column or struct field. */
  public String name() {
    return requireNonNull(parent).type.names().get(index);
  }

  /** The field of this struct with the given name in any case. */
  public @Nullable Column field(String name) {
    for (Column child : children) {
      if (child.name().equalsIgnoreCase(name)) {
        return child;
      }
    }
    return null;
  }

  /** Whether {@code other} is this place or lies inside it. */
  public boolean contains(Column other) {
    return other.id >= id && other.id < endId;
  }

  /** Its number among all the places of the table, depth first. */
  public int id() {
    return id;
  }

  public int endId() {
    return endId;
  }

  /** The path that users see in errors, such as {@code items[].price}. */
  @Override
  public String toString() {
    if (parent == null) {
      return "";
    }
    switch (parent.kind()) {
      case STRUCT:
        return parent.parent == null ? name() : parent + "." + name();
      case ARRAY:
        return parent + "[]";
      case MAP:
        return parent + (index == 0 ? "{key}" : "{value}");
      default:
        return parent.toString();
    }
  }
}
