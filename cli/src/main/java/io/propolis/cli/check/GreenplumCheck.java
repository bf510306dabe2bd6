package io.propolis.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.cli.console.Terminal;
import io.propolis.cli.ddl.Draft;
import io.propolis.cli.ddl.GreenplumColumns;
import io.propolis.cli.files.Progress;
import io.propolis.cli.files.Source;
import io.propolis.cli.table.ColumnList;
import io.propolis.core.TableException;
import io.propolis.core.io.PartitionName;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.type.TypeParser;
import io.propolis.pxf.Profile;
import io.propolis.pxf.TableReader;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.read.FragmentRows;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.table.PgDdl;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks files through the PXF profile, for a database in UTF-8. */
public final class GreenplumCheck {

  private GreenplumCheck() {}

  public static Report of(Source source, ColumnList listed, Map<String, String> given)
      throws IOException {
    Draft draft = Draft.of(source, given, Long.MAX_VALUE, listed.types().keySet());
    GreenplumColumns found =
        new GreenplumColumns(listed.infersAny() ? draft.complete(false) : draft);
    List<PgColumn> columns =
        listed.over(found.types(), GreenplumCheck::inGreenplum).entrySet().stream()
            .map(
                column ->
                    PgDdl.parse(
                            '"' + column.getKey().replace("\"", "\"\"") + "\" " + column.getValue())
                        .get(0)
                        .toColumn())
            .toList();
    ColumnType row = PgColumn.rowType(columns);
    found.fitting().notesFor(row, listed::infers).forEach(Terminal::note);
    found.notes().forEach(Terminal::note);
    Profile profile = source.isAvro() ? Profile.AVRO : Profile.JSON;
    ExternalTable table =
        new ExternalTable("", null, null, columns, found.optionsFor(row), null, source.conf());
    Report report = new Report();
    TableReader reader =
        new TableReader(profile, table, UTF_8).audited(report.coverage, report.groups);
    Set<String> folders = new HashSet<>();
    try (Progress progress = new Progress("checking", source.bytes())) {
      for (Source.DataFile file : source.files()) {
        PartitionName.allIn(file.path().getParent().toUri().getPath())
            .forEach(name -> folders.add(name.key()));
        read(reader, Piece.whole(file.path(), file.length()), report);
        progress.advance(file.length());
      }
    }
    report.findUnfilled(row, given, folders);
    return report;
  }

  private static void read(TableReader reader, Piece file, Report report) {
    report.files++;
    try (FragmentRows rows = reader.read(file)) {
      while (rows.next() != null) {
        report.rows++;
      }
    } catch (IOException e) {
      report.groups.addFailure(String.valueOf(e.getMessage()));
    }
  }

  /** Takes a type of Greenplum's, or else one of Hive's. */
  private static String inGreenplum(String type) {
    try {
      PgDdl.parse("c " + type);
      return type;
    } catch (TableException notGreenplums) {
      return GreenplumColumns.typeOf(
          TypeParser.parseWritten(type)
              .withScalars(
                  scalar ->
                      scalar.kind().isTime() && scalar.kind() != Kind.DATE
                          ? ColumnType.time(scalar.kind(), ColumnType.MICRO_DIGITS)
                          : scalar));
    }
  }
}
