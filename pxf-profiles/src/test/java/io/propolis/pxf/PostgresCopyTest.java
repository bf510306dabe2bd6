package io.propolis.pxf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.propolis.pxf.wire.DelimitedWire;
import io.propolis.pxf.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Sends CSV and TEXT through the COPY of the PostgreSQL that {@code PROPOLIS_TEST_POSTGRES} names.
 */
class PostgresCopyTest {
  private static final String COLUMNS =
      "id int, t text, l text[], y bytea, d float8, n numeric(12,2), day date, tz timestamptz, j"
          + " jsonb, b bool";
  private static final List<String> TEXTS =
      Arrays.asList(
          null,
          "",
          " ",
          "a,b|c\td",
          "\"'",
          "\\",
          "\\N",
          "\\.",
          "nil",
          "NULL",
          "line\nfeed\r\n\\.\n",
          "é{}",
          "%",
          "x\\\"%\"");

  /** Text is searched a word at a time, so each special character also stands at each place. */
  private static List<String> texts() {
    List<String> texts = new ArrayList<>(TEXTS);
    for (char special : ",|\t\"%\\-\n\r".toCharArray()) {
      for (int place = 0; place < 18; place++) {
        texts.add("a".repeat(place) + special);
        texts.add("\u0001".repeat(place) + special + "a".repeat(9));
      }
    }
    return texts;
  }

  private static byte[] psql(String sql) throws IOException, InterruptedException {
    String database = System.getenv("PROPOLIS_TEST_POSTGRES");
    assumeTrue(database != null, "PROPOLIS_TEST_POSTGRES is not set");
    List<String> command =
        new ArrayList<>(List.of("psql", "-XqAt", "-v", "ON_ERROR_STOP=1", database));
    sql.lines().forEach(statement -> command.addAll(List.of("-c", statement)));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("PGCLIENTENCODING", "UTF8");
    Process psql = builder.start();

    byte[] output = psql.getInputStream().readAllBytes();
    assertThat(psql.waitFor()).as(new String(output, UTF_8)).isZero();
    return output;
  }

  static Stream<Arguments> dialects() {
    return Stream.of(
        arguments("FORMAT csv", new DelimitedWire(true, ',', '"', '"', "", "\n", 10, UTF_8)),
        arguments(
            "FORMAT csv, DELIMITER '|', QUOTE '%', ESCAPE '\\', NULL 'nil', ENCODING 'LATIN1'",
            new DelimitedWire(true, '|', '%', '\\', "nil", "\r\n", 10, ISO_8859_1)),
        arguments("FORMAT text", new DelimitedWire(false, '\t', '"', '\\', "\\N", "\n", 10, UTF_8)),
        arguments(
            "FORMAT text, DELIMITER '-', NULL 'nil'",
            new DelimitedWire(false, '-', '"', '\\', "nil", "\n", 10, UTF_8)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("dialects")
  void losesNothingEitherWay(String dialect, Wire wire, @TempDir Path folder) throws Exception {
    ObjectMapper json = new ObjectMapper();
    List<JsonNode> records = new ArrayList<>();
    for (String text : texts()) {
      records.add(
          json.createObjectNode()
              .put("id", records.size())
              .put("t", text)
              .<com.fasterxml.jackson.databind.node.ObjectNode>set(
                  "l", json.valueToTree(Arrays.asList(text, "x")))
              .put("y", "AFwi/w==")
              .put("d", -1.0E-300)
              .put("n", -12.25)
              .put("day", "1500-06-01")
              .put("tz", "2020-01-01T00:00:00.000001+00:00")
              .put("b", true)
              .set("j", json.createArrayNode().add(text)));
    }
    Pxf pxf = new Pxf(folder);
    pxf.put("in", records.stream().map(JsonNode::toString).collect(joining("\n")).getBytes(UTF_8));
    // The server reads the file itself, because psql would stop at a backslash and a dot even
    // inside quotes.
    Path sent =
        Files.write(folder.resolve("sent"), pxf.send("in?PROFILE=propolis:json", COLUMNS, wire));
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    String load =
        "CREATE TEMP TABLE t ("
            + COLUMNS
            + "); SET DateStyle = 'SQL, DMY'; SET TimeZone = 'Asia/Kolkata'\nCOPY t FROM '"
            + sent
            + "' ("
            + dialect
            + ")\nSET DateStyle = ISO; SET TimeZone = UTC\n";

    String loaded =
        new String(
            psql(
                load
                    + "SELECT to_jsonb(t.*) || jsonb_build_object('y', encode(y, 'base64')) FROM t"
                    + " ORDER BY id"),
            UTF_8);
    assertThat(json.readerFor(JsonNode.class).readValues(loaded).readAll()).isEqualTo(records);

    // COPY itself cannot write TEXT in which a value spells the NULL string.
    String kept =
        dialect.contains("text") && dialect.contains("nil") ? "t IS DISTINCT FROM 'nil'" : "true";
    pxf.write(
        "out?PROFILE=propolis:avro",
        COLUMNS,
        wire,
        psql(
            load
                + "COPY (SELECT * FROM t WHERE "
                + kept
                + " ORDER BY id) TO STDOUT ("
                + dialect
                + ")"));
    assertThat(pxf.read("out?PROFILE=propolis:avro", COLUMNS))
        .isEqualTo(
            pxf.read("in?PROFILE=propolis:json", COLUMNS).stream()
                .filter(row -> kept.equals("true") || !row.contains("|nil|"))
                .toList());
  }
}
