package io.propolis.core.table;

import io.propolis.core.path.KeyRules;
import io.propolis.core.text.TextLimit;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.TimeFormats;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A table's columns and the options that apply to every format. Immutable. */
public final class Table {
  private static final int MAX_SCALE = 1000;

  private final Column row;
  private final TableProperties properties;
  private final Engine engine;
  private final @Nullable Column errorColumn;
  private final Policy malformed;
  private final Policy invalid;
  private final Limits limits;
  private final @Nullable Zone timeZone;
  private final TimeFormats timeFormats;
  private final Map<String, TimeFormats> ownTimeFormats;
  private final Map<String, Integer> base64Scales;
  private final KeyRules keys;

  public Table(ColumnType rowType, TableProperties properties, Engine engine) {
    this.row = Column.root(rowType);
    this.properties = properties;
    this.engine = engine;
    this.errorColumn =
        properties.getColumn(TableProperties.ERROR_COLUMN, row, ColumnType.of(Kind.STRING));
    this.malformed =
        properties.getChoice(
            TableProperties.MALFORMED,
            defaultPolicy(properties, "ignore.malformed.json"),
            EnumSet.allOf(Policy.class));
    this.invalid =
        properties.getChoice(
            TableProperties.INVALID,
            defaultPolicy(properties, "use.null.for.invalid.data"),
            EnumSet.of(Policy.FAIL, Policy.NULL));
    this.limits = Limits.of(properties);
    this.timeZone = timeZone(properties);
    this.timeFormats = timeFormats(properties, TableProperties.TIME_FORMATS);
    this.ownTimeFormats =
        PlaceProperty.TIME_FORMATS.read(properties, row, name -> timeFormats(properties, name));
    this.base64Scales =
        PlaceProperty.BASE64_SCALE.read(
            properties, row, name -> properties.getInt(name, 0, 0, MAX_SCALE));
    this.keys =
        new KeyRules(
            properties.getBoolean(
                "case.insensitive",
                !properties.getBoolean("ion.path_extractor.case_sensitive", false)),
            properties.getBoolean("dots.in.keys", false),
            properties.withPrefix("mapping."));
  }

  private static Policy defaultPolicy(TableProperties properties, String peerName) {
    boolean hasErrorColumn = properties.get(TableProperties.ERROR_COLUMN) != null;
    return properties.getBoolean(peerName, hasErrorColumn) ? Policy.NULL : Policy.FAIL;
  }

  private static TimeFormats timeFormats(TableProperties properties, String name) {
    String list = properties.get(name);
    try {
      return new TimeFormats(list == null ? "" : list);
    } catch (IllegalArgumentException e) {
      throw properties.wrong(name, String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable Zone timeZone(TableProperties properties) {
    String id = properties.get(TableProperties.TIME_ZONE);
    try {
      return id == null ? null : new Zone(ZoneId.of(id.trim()));
    } catch (DateTimeException e) {
      throw properties.wrong(
          TableProperties.TIME_ZONE,
          "there is no such zone. Did you mean "
              + Spelling.nearest(String.valueOf(id), new TreeSet<>(ZoneId.getAvailableZoneIds()))
              + "?");
    }
  }

  /** The struct whose fields are the table's columns. */
  public Column row() {
    return row;
  }

  public TableProperties properties() {
    return properties;
  }

  public HostClock clock() {
    return engine.clock().under(timeZone);
  }

  /** The zone of a wall clock in a column of instants, if the engine has one for that. */
  public @Nullable Zone sessionZone() {
    return engine.sessionZone();
  }

  /** Whether the error column has only the record's text. */
  public boolean hasBareErrors() {
    return engine.hasBareErrors();
  }

  public @Nullable TextLimit textLimit(Column place) {
    return engine.textLimit(place);
  }

  public @Nullable Audit audit() {
    return engine.audit();
  }

  public @Nullable Column errorColumn() {
    return errorColumn;
  }

  public Policy malformed() {
    return malformed;
  }

  public Policy invalid() {
    return invalid;
  }

  public Limits limits() {
    return limits;
  }

  /** The zone that the table names, if any. */
  public @Nullable Zone timeZone() {
    return timeZone;
  }

  /** The zone in which instants are shown: the table's own if it has one. */
  public Zone timeZoneOr(Zone byDefault) {
    return timeZone == null ? byDefault : timeZone;
  }

  public TimeFormats timeFormats(Column place) {
    return PlaceProperty.TIME_FORMATS.nearest(ownTimeFormats, place).orElse(timeFormats);
  }

  /** The scale of a decimal whose strings are digits in base64, if the place is one. */
  public Optional<Integer> base64Scale(Column place) {
    return PlaceProperty.BASE64_SCALE
        .nearest(base64Scales, place)
        .filter(scale -> !PlaceProperty.BASE64_SCALE.namesFor(place).isEmpty());
  }

  public KeyRules keys() {
    return keys;
  }

  public boolean readsLike(Table other) {
    return row.type().equals(other.row.type()) && properties.equals(other.properties);
  }
}
