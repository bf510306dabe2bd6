package io.propolis.cli.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.propolis.cli.console.Terminal;
import io.propolis.core.DataException;
import io.propolis.core.io.ByteSource;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Fault;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.table.ColumnFormats;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.Projection;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Reads files, counts their rows, and groups faults by column and cause. */
public final class FaultReport {
  private static final int SHOWN_PLACES = 3;

  /** The cure is the property that would handle it, or empty if none can. */
  private record Cause(String column, String problem, String cure, boolean handled) {}

  private static final class Group {
    long count;
    final List<String> places = new ArrayList<>();
  }

  private final TableFormat format;
  private final ScanRequest request;
  private final Batch batch;
  private final Map<Cause, Group> groups = new LinkedHashMap<>();
  private long rows;
  private long files;

  public FaultReport(TableFormat format) {
    Projection all = Projection.all(format.table().row());
    this.format = format;
    this.request = ScanRequest.of(all).onFailure(ScanRequest.OnFailure.REPORT).heardBy(this::hear);
    this.batch = Batch.of(format.table().row(), all);
  }

  public void read(ByteSource file, long length) throws IOException {
    files++;
    try (Scan scan = request.open(format, file, 0, length)) {
      while (scan.next(batch)) {
        rows += batch.size();
      }
    } catch (DataException e) {
      add(
          new Cause("", "a file cannot be read to its end", "", false),
          1,
          () -> String.valueOf(e.getMessage()));
    }
  }

  private void hear(FaultListener.Outcome outcome, Fault fault, RecordCursor cursor) {
    boolean handled = outcome != FaultListener.Outcome.REJECTED;
    String cure =
        fault.needsUnit()
            ? ColumnFormats.propertyOf(fault.column()) + "=" + fault.likelyFormats()
            : TableProperties.INVALID + "=null";
    Cause cause =
        fault.isMalformed()
            ? new Cause("", "malformed record", TableProperties.MALFORMED + "=skip", handled)
            : new Cause(fault.column().toString(), fault.problem(), cure, handled);
    add(
        cause,
        fault.count(),
        () ->
            cursor.locate(fault.position())
                + ": "
                + (!fault.isMalformed()
                    ? fault.value()
                    : fault.value().isEmpty()
                        ? fault.problem()
                        : fault.problem() + ", in " + fault.value()));
  }

  private void add(Cause cause, long count, Supplier<String> place) {
    Group group = groups.computeIfAbsent(cause, key -> new Group());
    group.count += count;
    if (group.places.size() < SHOWN_PLACES) {
      group.places.add(place.get());
    }
  }

  public boolean wouldFail() {
    return groups.keySet().stream().anyMatch(cause -> !cause.handled());
  }

  public List<String> toLines() {
    long faults = groups.values().stream().mapToLong(group -> group.count).sum();
    List<String> lines =
        new ArrayList<>(
            List.of(
                count(rows, "row")
                    + " read from "
                    + count(files, "file")
                    + ", "
                    + (faults == 0 ? "no faults" : count(faults, "fault"))));
    groups.forEach(
        (cause, group) -> {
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
        });
    return lines.stream().map(Terminal::printable).toList();
  }

  private static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  public String toJson() throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json =
        new JsonFactory().createGenerator(text).setHighestNonEscapedChar(0x7e)) {
      json.writeStartObject();
      json.writeNumberField("rows", rows);
      json.writeNumberField("files", files);
      json.writeArrayFieldStart("faults");
      for (Map.Entry<Cause, Group> entry : groups.entrySet()) {
        Cause cause = entry.getKey();
        json.writeStartObject();
        json.writeStringField("column", cause.column().isEmpty() ? null : cause.column());
        json.writeStringField("cause", cause.problem());
        json.writeNumberField("count", entry.getValue().count);
        json.writeStringField("property", cause.cure().isEmpty() ? null : cause.cure());
        json.writeBooleanField("handled", cause.handled());
        json.writeFieldName("places");
        json.writeArray(
            entry.getValue().places.toArray(String[]::new), 0, entry.getValue().places.size());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    return text.toString();
  }
}
