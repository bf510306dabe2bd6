package io.propolis.cli.check;

import static io.propolis.cli.console.Terminal.count;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.propolis.cli.console.Terminal;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The outcome of a check, for a person or as JSON. */
public final class Report {
  private static final int SHOWN_KEYS = 50;

  final FaultGroups groups = new FaultGroups();
  final Coverage coverage = new Coverage();
  long rows;
  long files;
  private List<Coverage.Unfilled> unfilled = List.of();

  void findUnfilled(ColumnType row, Map<String, String> properties, Set<String> fromFolders) {
    Set<String> others = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    others.addAll(fromFolders);
    Stream.of(TableProperties.ERROR_COLUMN, TableProperties.UNMAPPED_COLUMN)
        .forEach(name -> others.add(properties.getOrDefault(name, "")));
    unfilled =
        rows == 0
            ? List.of()
            : coverage.unfilled(Column.root(row), place -> !others.contains(place.toString()));
  }

  /** Whether a query would fail, or give a column of nothing. */
  public boolean fails() {
    return !unfilled.isEmpty()
        || groups.faults.keySet().stream().anyMatch(cause -> !cause.handled());
  }

  public List<String> toLines() {
    long faults =
        unfilled.size() + groups.faults.values().stream().mapToLong(group -> group.count).sum();
    List<String> lines = new ArrayList<>();
    lines.add(
        count(rows, "row")
            + " read from "
            + count(files, "file")
            + ", "
            + (faults == 0 ? "no faults" : count(faults, "fault")));
    for (Coverage.Unfilled column : unfilled) {
      lines.add("");
      lines.add(
          "column "
              + column.column()
              + ": no record has it, so it is NULL in every row"
              + (column.nearest() == null ? "" : ". The nearest key is " + column.nearest()));
    }
    groups.faults.forEach((cause, group) -> describe(cause, group, lines));
    groups.roundings.forEach((cause, group) -> describe(cause, group, lines));
    List<String> keys = coverage.leftOut();
    if (!keys.isEmpty()) {
      lines.add("");
      lines.add(
          "keys that no column takes: "
              + keys.stream().limit(SHOWN_KEYS).map(Excerpt::of).collect(joining(", "))
              + (keys.size() > SHOWN_KEYS ? " and more, which --json lists" : ""));
    }
    return lines.stream().map(Terminal::printable).toList();
  }

  private static void describe(
      FaultGroups.Cause cause, FaultGroups.Group group, List<String> lines) {
    lines.add("");
    lines.add(
        (cause.column().isEmpty() ? "" : "column " + cause.column() + ": ")
            + cause.problem()
            + " ("
            + count(group.count, "time")
            + ")");
    group.places.forEach(place -> lines.add("  " + place));
    if (!cause.cure().isEmpty()) {
      lines.add(
          cause.handled()
              ? "  The given properties handle this."
              : "  To go on past this: -p " + cause.cure());
    }
  }

  public String toJson() throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json =
        new JsonFactory().createGenerator(text).setHighestNonEscapedChar(0x7e)) {
      json.writeStartObject();
      json.writeNumberField("rows", rows);
      json.writeNumberField("files", files);
      write("faults", groups.faults, json);
      write("rounded", groups.roundings, json);
      json.writeArrayFieldStart("unfilled");
      for (Coverage.Unfilled column : unfilled) {
        json.writeStartObject();
        json.writeStringField("column", column.column());
        json.writeStringField("nearest", column.nearest());
        json.writeEndObject();
      }
      json.writeEndArray();
      write("untaken", coverage.leftOut(), json);
      json.writeEndObject();
    }
    return text.toString();
  }

  private static void write(
      String name, Map<FaultGroups.Cause, FaultGroups.Group> groups, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (Map.Entry<FaultGroups.Cause, FaultGroups.Group> entry : groups.entrySet()) {
      FaultGroups.Cause cause = entry.getKey();
      json.writeStartObject();
      json.writeStringField("column", cause.column().isEmpty() ? null : cause.column());
      json.writeStringField("cause", cause.problem());
      json.writeNumberField("count", entry.getValue().count);
      json.writeStringField("property", cause.cure().isEmpty() ? null : cause.cure());
      json.writeBooleanField("handled", cause.handled());
      write("places", entry.getValue().places, json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void write(String name, List<String> texts, JsonGenerator json)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }
}
