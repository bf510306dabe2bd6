package io.propolis.core.infer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.propolis.core.table.PlaceProperty;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.time.EpochUnit;
import io.propolis.core.time.TimeFormats;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * An inferred table under an engine's names. Properties go by those names, so only here can the
 * times be settled, and the remarks be worded.
 */
public final class Fitting {
  private static final int SHOWN_PLACES = 12;

  private final InferredTable found;
  private final Map<String, String> given;
  private final Map<String, String> added = new TreeMap<>();
  private final Map<List<String>, List<Remark>> remarks;

  /** The remarks that still hold, each with its place under the engine's names. */
  private final Map<Remark, Column> placed = new LinkedHashMap<>();

  private final ColumnType row;

  /**
   * Takes the found row with other names, and the properties that those names need. A part that the
   * engine takes whole has the kind JSON.
   */
  public Fitting(
      InferredTable found,
      ColumnType named,
      Map<String, String> given,
      Map<String, String> needed) {
    this.found = found;
    this.given = new TableProperties(given).asMap();
    this.remarks = found.remarks().stream().collect(Collectors.groupingBy(remark -> remark.keys));
    added.putAll(found.properties());
    added.putAll(needed);
    row = settle(found.row(), Column.root(named), Collections.emptyList());
    added.keySet().removeAll(this.given.keySet());
  }

  private ColumnType settle(ColumnType keyed, Column place, List<String> keys) {
    if (place.kind() == Kind.JSON || place.kind() == Kind.UNION) {
      return place.type();
    }
    List<Remark> own = remarks.getOrDefault(keys, Collections.emptyList());
    if (!place.kind().isNested()) {
      return settleScalar(place, own);
    }
    own.stream()
        .filter(remark -> place.parent() != null)
        .forEach(remark -> placed.put(remark, place));
    List<ColumnType> children = new ArrayList<>();
    for (Column child : place.children()) {
      children.add(
          place.kind() == Kind.MAP && child.index() == 0
              ? child.type()
              : settle(
                  keyed.children().get(child.index()),
                  child,
                  place.kind() == Kind.STRUCT
                      ? Remark.under(keys, keyed.names().get(child.index()))
                      : keys));
    }
    return place.type().withChildren(children);
  }

  /** A place that is given formats of its own holds time, whatever its values look like. */
  private ColumnType settleScalar(Column place, List<Remark> own) {
    String property = PlaceProperty.TIME_FORMATS.nameFor(place);
    if (given.containsKey(property)) {
      own.forEach(placed::remove);
      return place.kind().isTime() ? place.type() : typeUnder(new TimeFormats(given.get(property)));
    }
    for (Remark remark : own) {
      if (remark.type != null) {
        placed.remove(remark);
        added.put(property, requireNonNull(remark.formats));
        return remark.type;
      }
      placed.put(remark, place);
    }
    return place.type();
  }

  private static ColumnType typeUnder(TimeFormats formats) {
    if (formats.countsDays()) {
      return ColumnType.of(Kind.DATE);
    }
    EpochUnit unit = formats.unit();
    return ColumnType.time(
        unit != null || formats.goesByMagnitude() ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP,
        (unit == EpochUnit.NANOS ? unit : EpochUnit.MICROS).digits());
  }

  public ColumnType row() {
    return row;
  }

  /** A row with the columns that the properties speak of. */
  public ColumnType withNamedColumns(ColumnType fitted) {
    ColumnType string = ColumnType.of(Kind.STRING);
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    fitted.names().forEach(name -> columns.put(name, fitted.children().get(columns.size())));
    new TableProperties(given)
        .withPrefix(TableProperties.PATH_PREFIX).keySet().stream()
            .filter(name -> !found.properties().containsKey(TableProperties.PATH_PREFIX + name))
            .forEach(name -> columns.put(name, string));
    String errors = given.get(TableProperties.ERROR_COLUMN);
    if (errors != null) {
      columns.put(errors.toLowerCase(Locale.ROOT), string);
    }
    String rest =
        added.getOrDefault(
            TableProperties.UNMAPPED_COLUMN, given.get(TableProperties.UNMAPPED_COLUMN));
    if (rest != null) {
      columns.put(rest.toLowerCase(Locale.ROOT), ColumnType.map(string, string));
    }
    return ColumnType.struct(new ArrayList<>(columns.keySet()), new ArrayList<>(columns.values()));
  }

  /** The given properties, and those of the found ones that apply to some choice of columns. */
  public Map<String, String> propertiesFor(ColumnType chosen) {
    Map<String, String> all = addedFor(Column.root(chosen));
    all.putAll(given);
    return all;
  }

  private Map<String, String> addedFor(Column chosen) {
    Set<String> possible = PlaceProperty.TIME_FORMATS.namesFor(chosen);
    possible.add(TableProperties.ROWS);
    addMappings(chosen.type(), possible);
    chosen.type().names().forEach(name -> possible.add(TableProperties.PATH_PREFIX + name));
    if (chosen.type().names().contains(added.get(TableProperties.UNMAPPED_COLUMN))) {
      possible.add(TableProperties.UNMAPPED_COLUMN);
    }
    Map<String, String> kept = new TreeMap<>(added);
    kept.keySet().retainAll(possible);
    return kept;
  }

  private static void addMappings(ColumnType type, Set<String> names) {
    type.names().forEach(name -> names.add("mapping." + name.toLowerCase(Locale.ROOT)));
    type.children().forEach(child -> addMappings(child, names));
  }

  /**
   * All that was decided, or is suggested, for some choice of columns. {@code inferred} tells the
   * columns whose types the user has not given.
   */
  public List<String> notesFor(ColumnType chosen, Predicate<String> inferred) {
    List<String> notes = new ArrayList<>(found.notes());
    Map<String, List<String>> places = new LinkedHashMap<>();
    BiConsumer<String, String> add =
        (text, place) -> places.computeIfAbsent(text, fresh -> new ArrayList<>()).add(place);
    addedFor(Column.root(chosen))
        .forEach(
            (name, value) -> {
              if (name.startsWith("mapping.")) {
                add.accept(
                    "Names that stand for other keys",
                    name.substring("mapping.".length()) + " for " + quoted(value));
              } else if (name.startsWith(TableProperties.TIME_FORMATS_PREFIX)) {
                add.accept(
                    "Times are read as " + quoted(value),
                    name.substring(TableProperties.TIME_FORMATS_PREFIX.length()));
              }
            });
    placed.forEach(
        (remark, place) -> {
          String property = PlaceProperty.TIME_FORMATS.nameFor(place);
          String path = property.substring(TableProperties.TIME_FORMATS_PREFIX.length());
          if (inferred.test(columnOf(place).name())) {
            if (remark.formats == null) {
              add.accept(remark.text, path);
            } else {
              notes.add(
                  path
                      + " looks like a time in "
                      + remark.formats
                      + " since 1970. If it is one, set "
                      + property
                      + "="
                      + remark.formats);
            }
          }
        });
    places.forEach((text, all) -> notes.add(text + ": " + some(all)));
    return notes;
  }

  private static Column columnOf(Column place) {
    Column parent = requireNonNull(place.parent());
    return parent.parent() == null ? place : columnOf(parent);
  }

  private static String quoted(String text) {
    return '"' + Excerpt.of(text) + '"';
  }

  private static String some(List<String> all) {
    return all.stream().limit(SHOWN_PLACES).collect(joining(", "))
        + (all.size() > SHOWN_PLACES ? " and " + (all.size() - SHOWN_PLACES) + " more" : "");
  }
}
