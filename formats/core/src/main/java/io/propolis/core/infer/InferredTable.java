package io.propolis.core.infer;

import static java.util.stream.Collectors.toList;

import io.propolis.core.table.ColumnFormats;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.List;
import java.util.Map;

/**
 * What was found in some files, before it is fitted to an engine. Names are the keys as they are
 * written.
 */
public final class InferredTable {
  private static final int MICRO_DIGITS = 6;

  private final ColumnType row;
  private final Map<String, String> properties;
  private final long malformed;
  private final boolean hasMoreColumns;

  /** Takes the properties that were given, with those that were found. */
  public InferredTable(
      ColumnType row, Map<String, String> properties, long malformed, boolean hasMoreColumns) {
    this.properties = new TableProperties(properties).asMap();
    this.row = withNamedTimes(Column.root(row), this.properties);
    this.malformed = malformed;
    this.hasMoreColumns = hasMoreColumns;
  }

  /**
   * A column or field that is given formats of its own holds time, whatever its values look like.
   */
  private static ColumnType withNamedTimes(Column place, Map<String, String> given) {
    List<ColumnType> children =
        place.children().stream().map(child -> withNamedTimes(child, given)).collect(toList());
    switch (place.kind()) {
      case STRUCT:
        return ColumnType.struct(place.type().names(), children);
      case ARRAY:
        return ColumnType.array(children.get(0));
      case MAP:
        return ColumnType.map(place.child(0).type(), children.get(1));
      default:
        String formats =
            place.kind().isTime() || place.kind() == Kind.UNION
                ? null
                : given.get(ColumnFormats.propertyOf(place));
        return formats == null
            ? place.type()
            : formats.trim().equalsIgnoreCase("days")
                ? ColumnType.of(Kind.DATE)
                : ColumnType.time(Kind.TIMESTAMP, MICRO_DIGITS);
    }
  }

  /** It has no fields if no record had a key. */
  public ColumnType row() {
    return row;
  }

  public Map<String, String> properties() {
    return properties;
  }

  /** How many malformed records were passed over. */
  public long malformed() {
    return malformed;
  }

  /** Whether there were more top-level keys than a table should have columns. */
  public boolean hasMoreColumns() {
    return hasMoreColumns;
  }
}
