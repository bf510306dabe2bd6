package io.propolis.pxf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.propolis.avro.schema.Schemas;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.read.FragmentRows;
import io.propolis.pxf.read.Rows;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.table.PgDdl;
import io.propolis.pxf.wire.BinaryWire;
import io.propolis.pxf.wire.DelimitedWire;
import io.propolis.pxf.wire.FieldValues;
import io.propolis.pxf.wire.Wire;
import io.propolis.pxf.write.SegmentWriter;
import io.propolis.pxf.write.Statement;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.conf.Configuration;

/** Runs the profiles over local files, with no agent. */
final class Pxf {
  final Path base;
  final Configuration conf = new Configuration();

  /** What the database sends beside the LOCATION. With no projection, it reads every column. */
  String filter;

  Set<String> projection;
  String scheme;

  Pxf(Path base) {
    this.base = base;
    conf.set("pxf.fs.basePath", base.toString());
  }

  static List<PgColumn> columns(String ddl) {
    return PgDdl.parse(ddl).stream().map(PgDdl.Declared::toColumn).toList();
  }

  static Wire binary(String ddl) {
    return new BinaryWire(columns(ddl), UTF_8);
  }

  /** Takes a location such as {@code path?PROFILE=propolis:json&INVALID=null}. */
  ExternalTable table(String location, String ddl) {
    Map<String, String> options = new HashMap<>();
    for (String option : location.substring(location.lastIndexOf('?') + 1).split("&", -1)) {
      options.put(option.split("=", 2)[0].toLowerCase(Locale.ROOT), option.split("=", 2)[1]);
    }
    return new ExternalTable(
        location.substring(0, location.lastIndexOf('?')),
        options.remove("profile"),
        scheme,
        PgDdl.parse(ddl).stream()
            .map(
                column ->
                    new PgColumn(
                        column.name,
                        column.oid,
                        column.typeName,
                        column.modifiers,
                        projection == null || projection.contains(column.name)))
            .toList(),
        options,
        filter,
        conf);
  }

  private static Profile profile(String location) {
    return location.matches("(?i).*profile=[a-z:]*avro.*") ? Profile.AVRO : Profile.JSON;
  }

  /** Single quotes stand for double ones. */
  void put(String name, String json) throws IOException {
    put(name, json.replace('\'', '"').getBytes(UTF_8));
  }

  void put(String name, byte[] content) throws IOException {
    Files.createDirectories(base.resolve(name).getParent());
    Files.write(base.resolve(name), content);
  }

  void putAvro(String name, String fields, String... records) throws IOException {
    putAvro(name, Map.of(), fields, records);
  }

  void putAvro(String name, Map<String, String> metadata, String fields, String... records)
      throws IOException {
    Schema schema =
        Schemas.parse(
            ("{'type':'record','name':'r','fields':[" + fields + "]}").replace('\'', '"'));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      metadata.forEach(writer::setMeta);
      writer.create(schema, bytes);
      for (String record : records) {
        writer.append(
            new GenericDatumReader<>(schema)
                .read(null, DecoderFactory.get().jsonDecoder(schema, record.replace('\'', '"'))));
      }
    }
    put(name, bytes.toByteArray());
  }

  /** Each row as its cells' text with bars between them, or as its rejection. */
  List<String> read(String location, String ddl) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Piece piece : pieces(location, ddl)) {
      try (FragmentRows rows = reader(location, ddl).read(piece)) {
        for (Rows row = rows.next(); row != null; row = rows.next()) {
          int slot = row.slot();
          lines.add(
              row.rejection() != null
                  ? "rejected: " + row.rejection()
                  : row.cells().stream()
                      .map(cell -> cell.vector.isNull[slot] ? "NULL" : FieldValues.text(cell, slot))
                      .collect(joining("|")));
        }
      }
    }
    return lines;
  }

  byte[] send(String location, String ddl, Wire wire) throws IOException {
    ExternalTable table = table(location, ddl);
    ByteArrayOutputStream sent = new ByteArrayOutputStream();
    for (Piece piece : pieces(location, ddl)) {
      try (FragmentRows rows =
          new TableReader(profile(location), table, wire.charset()).read(piece)) {
        Chunks chunks = new Chunks(rows, wire);
        for (byte[] chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
          sent.write(chunk);
        }
      }
    }
    return sent.toByteArray();
  }

  TableReader reader(String location, String ddl) {
    return new TableReader(profile(location), table(location, ddl), UTF_8);
  }

  List<Piece> pieces(String location, String ddl) throws IOException {
    return reader(location, ddl).dealTo(1).get(0);
  }

  void write(String location, String ddl, Wire wire, byte[] stream) throws IOException {
    writer(location, ddl, wire, new Statement("part", 1, 0))
        .write(new ByteArrayInputStream(stream));
  }

  /** Takes lines of the TEXT format. */
  void write(String location, String ddl, String lines) throws IOException {
    write(location, ddl, text(ddl), lines.getBytes(UTF_8));
  }

  SegmentWriter writer(String location, String ddl, Wire wire, Statement statement)
      throws IOException {
    ExternalTable table = table(location, ddl);
    return new SegmentWriter(table, profile(location).fileFormat(table), wire, statement);
  }

  static Wire text(String ddl) {
    return new DelimitedWire(false, '\t', '"', '\\', "\\N", "\n", columns(ddl).size(), UTF_8);
  }

  /** The names that a reader would see in a folder. */
  List<String> visible(String folder) {
    return Stream.of(
            Objects.requireNonNullElse(base.resolve(folder).toFile().list(), new String[0]))
        .filter(name -> !name.startsWith("."))
        .sorted()
        .toList();
  }
}
