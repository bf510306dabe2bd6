package io.propolis.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.propolis.avro.schema.WriterClock;
import io.propolis.cli.ddl.HiveColumns;
import io.propolis.cli.files.Source;
import io.propolis.cli.table.ColumnList;
import io.propolis.cli.table.FileScans;
import io.propolis.cli.table.FileTable;
import io.propolis.core.scan.Batch;
import io.propolis.core.scan.Scan;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.table.Engine;
import io.propolis.core.testing.RandomValues;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.core.write.JsonRowEncoder;
import io.propolis.core.write.JsonStyle;
import io.propolis.core.write.RowEncoder;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The inferred table gives back every value that Jackson reads. */
class InferenceOracleTest {
  private static final ObjectMapper JACKSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  @Property(seed = "9", tries = 1500)
  void givesBackEveryValue(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> records =
        Stream.generate(
                () ->
                    "{\"id\":1,\"c\":"
                        + value(random, new Random(seed), 3)
                        + ","
                        + object(random, 2).substring(1))
            .limit(1L + random.nextInt(12))
            .toList();
    String list = "\"all\":[" + String.join(",\n", records) + "]";
    int layout = random.nextInt(4);
    String text =
        List.of(
                String.join("\n", records),
                "[" + String.join(",", records) + "]",
                "{" + list + "}",
                "{" + list + ",\"next\":2}")
            .get(layout);
    List<String> expected = layout == 3 ? List.of(text) : records;
    Path file = Files.writeString(Files.createTempFile("inference", ".json"), text);
    try {
      Source source = Source.of(List.of(file.toString()));
      FileTable table =
          new FileTable(source, ColumnList.NONE, Map.of(), Long.MAX_VALUE, HiveColumns.Use.HIVE);
      List<JsonNode> rows = read(source, table);
      assertThat(rows).hasSameSizeAs(expected);
      for (int i = 0; i < rows.size(); i++) {
        assertHolds(
            table.row(), rows.get(i), JACKSON.readTree(expected.get(i)), table.properties());
      }
    } finally {
      Files.delete(file);
    }
  }

  private static List<JsonNode> read(Source source, FileTable table) throws IOException {
    FileScans scans = table.scans(Engine.PLAIN, WriterClock.ISO);
    Projection all = Projection.all(scans.row());
    Batch batch = Batch.of(scans.row(), all);
    RowEncoder json = new JsonRowEncoder(scans.row(), HostClock.WALL_CLOCK, JsonStyle.PLAIN);
    Source.DataFile file = source.files().iterator().next();
    List<JsonNode> rows = new ArrayList<>();
    try (Scan scan = scans.open(ScanRequest.of(all), file, file.bytes())) {
      while (scan.next(batch)) {
        for (int row = 0; row < batch.size(); row++) {
          rows.add(JACKSON.readTree(json.encode(batch.columns(), row).text()));
        }
      }
    }
    return rows;
  }

  private static void assertHolds(
      ColumnType type, JsonNode ours, JsonNode theirs, Map<String, String> properties)
      throws IOException {
    if (theirs.isNull()
        || (theirs.isTextual() && theirs.asText().isEmpty() && type.kind() != Kind.STRING)) {
      assertThat(ours.isNull()).isTrue();
    } else if (type.kind() == Kind.ARRAY) {
      assertThat(ours).hasSameSizeAs(theirs);
      for (int i = 0; i < theirs.size(); i++) {
        assertHolds(type.children().get(0), ours.get(i), theirs.get(i), properties);
      }
    } else if (type.kind().isNested()) {
      for (String key : (Iterable<String>) theirs::fieldNames) {
        int field = type.kind() == Kind.MAP ? 1 : fieldOf(key, type, properties);
        assertHolds(
            type.children().get(field),
            ours.get(type.kind() == Kind.MAP ? key : type.names().get(field)),
            theirs.get(key),
            properties);
      }
    } else {
      assertScalar(type.kind(), ours, theirs);
    }
  }

  private static int fieldOf(String key, ColumnType struct, Map<String, String> properties) {
    List<String> keys =
        struct.names().stream()
            .map(name -> properties.getOrDefault("mapping." + name, name))
            .toList();
    return keys.contains(key) ? keys.indexOf(key) : keys.indexOf(key.toLowerCase(Locale.ROOT));
  }

  private static void assertScalar(Kind kind, JsonNode ours, JsonNode theirs) throws IOException {
    if (kind.isNumber()) {
      BigDecimal given = new BigDecimal(theirs.asText());
      BigDecimal printed = ours.decimalValue();
      if (kind == Kind.DOUBLE && printed.compareTo(given) != 0) {
        printed =
            new BigDecimal(ours.doubleValue())
                .round(new MathContext(given.stripTrailingZeros().precision()));
      }
      assertThat(printed).isEqualByComparingTo(given);
    } else if (kind == Kind.TIMESTAMP) {
      String text = theirs.asText().contains("T") ? theirs.asText() : theirs.asText() + "T00:00";
      assertThat(LocalDateTime.parse(ours.asText().replace(' ', 'T')).toInstant(ZoneOffset.UTC))
          .isEqualTo(
              OffsetDateTime.parse(text.matches(".*[Z+].*") ? text : text + "Z").toInstant());
    } else {
      assertThat(
              kind == Kind.STRING && !theirs.isTextual() ? JACKSON.readTree(ours.asText()) : ours)
          .isEqualTo(theirs);
    }
  }

  /**
   * Kinds come from {@code kinds}, so that a second random source with the same seed repeats a
   * shape.
   */
  private static String value(Random random, Random kinds, int depth) {
    return switch ((random.nextInt(30) == 0 ? random : kinds).nextInt(depth == 0 ? 9 : 12)) {
      case 0 -> "null";
      case 1 -> "" + random.nextBoolean();
      case 2 -> "" + RandomValues.whole(random, 1 + kinds.nextInt(64));
      case 3 -> "" + random.nextGaussian() * Math.pow(10, kinds.nextInt(40) - 20);
      case 4 ->
          RandomValues.decimal(random, 1 + kinds.nextInt(45), random.nextInt(1 + kinds.nextInt(20)))
              .toString();
      case 5 -> quote(RandomValues.text(random));
      case 6 ->
          quote(RandomValues.time(random) + List.of("", "Z", "+14:00").get(random.nextInt(3)));
      case 7 -> quote(RandomValues.time(random).toLocalDate().toString());
      case 8 ->
          List.of("7", "\"7\"", "\"07\"", "\"\"", "\"1.5\"", "1e2", "-0").get(random.nextInt(7));
      case 9 -> {
        long elementKinds = kinds.nextLong();
        yield Stream.generate(() -> value(random, new Random(elementKinds), depth - 1))
            .limit(random.nextInt(4))
            .collect(joining(",", "[", "]"));
      }
      default -> object(random, depth - 1);
    };
  }

  private static String object(Random random, int depth) {
    List<String> keys =
        List.of("a", "A", "b c", "b_c", "é", "É", "", "_col1", "12", "ſ", "s", "key", "İ", "名");
    return Stream.generate(() -> keys.get(random.nextInt(keys.size())))
        .limit(1L + random.nextInt(4))
        .map(key -> quote(key) + ":" + value(random, new Random(key.hashCode() * 7919L), depth))
        .collect(joining(",", "{", "}"));
  }

  private static String quote(String text) {
    return JACKSON.getNodeFactory().textNode(text).toString();
  }
}
