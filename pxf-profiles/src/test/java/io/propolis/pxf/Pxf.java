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
import io.propolis.pxf.wire.FieldValues;
import io.propolis.pxf.wire.Wire;
import io.propolis.pxf.write.SegmentWriter;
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
        null,
        columns(ddl),
        options,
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
    Schema schema =
        Schemas.parse(
            ("{'type':'record','name':'r','fields':[" + fields + "]}").replace('\'', '"'));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer =
        new DataFileWriter<>(new GenericDatumWriter<>(schema)).create(schema, bytes)) {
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
    ExternalTable table = table(location, ddl);
    List<String> lines = new ArrayList<>();
    for (List<Piece> fragment : profile(location).fragments(table, null, 2)) {
      try (FragmentRows rows = profile(location).read(table, fragment, UTF_8)) {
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
    for (List<Piece> fragment : profile(location).fragments(table, null, 2)) {
      try (FragmentRows rows = profile(location).read(table, fragment, wire.charset())) {
        Chunks chunks = new Chunks(rows, wire);
        for (byte[] chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
          sent.write(chunk);
        }
      }
    }
    return sent.toByteArray();
  }

  void write(String location, String ddl, Wire wire, byte[] stream) throws IOException {
    ExternalTable table = table(location, ddl);
    new SegmentWriter(table, profile(location).fileFormat(table), wire, "part")
        .write(new ByteArrayInputStream(stream));
  }
}
