package io.propolis.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.json.table.JsonTable;
import java.io.IOException;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Holds the scanner and decoders against Jackson, with buffers so small that refills land
 * everywhere.
 */
class JacksonOracleTest {
  private static final JsonFactory JACKSON =
      new JsonFactoryBuilder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  @Property(seed = "4", tries = 1500)
  void readsWhatJacksonReads(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    int layout = random.nextInt(4);
    RandomJson generator = new RandomJson(random, layout == 3);
    JsonTable table = Json.table(generator.fields(3));
    ColumnType type = table.table().row().type();
    List<String> records =
        Stream.generate(() -> generator.object(type)).limit(random.nextInt(20)).toList();
    List<List<Object>> expected = new ArrayList<>();
    for (String record : records) {
      expected.add(jackson(type, record));
    }
    MemoryFile file =
        MemoryFile.of(
            layout == 3
                ? "[" + String.join(",\n", records) + "]"
                : String.join(List.of("\n", "\r\n", "").get(layout), records));
    TableFormat buffered = Json.buffered(table, 1 + random.nextInt(40));

    assertThat(Scans.rows(buffered, file)).isEqualTo(expected);

    int column = random.nextInt(type.names().size());
    assertThat(
            Scans.select(buffered, file, type.names().get(column)).stream()
                .map(row -> row.get(column))
                .toList())
        .isEqualTo(expected.stream().map(row -> row.get(column)).toList());

    List<List<Object>> rewritten = new ArrayList<>();
    for (byte[] record : Scans.rewrite(buffered, file, table.newEncoder())) {
      rewritten.add(jackson(type, new String(record, UTF_8)));
    }
    assertThat(rewritten).isEqualTo(expected);
  }

  @Property(seed = "5", tries = 6000)
  void findsMalformedWhatJacksonDoesWhateverIsRead(@ForAll long seed) {
    Random random = new Random(seed);
    RandomJson generator = new RandomJson(random, false);
    JsonTable table =
        Json.table(
            generator.fields(2),
            "propolis.malformed",
            "skip",
            "propolis.invalid",
            "null",
            "propolis.layout",
            "lines");
    StringBuilder record = new StringBuilder(generator.object(table.table().row().type()));
    int at = 1 + random.nextInt(record.length() - 1);
    String replacement =
        List.of("", "\"", "\\", ",", ":", "{", "}", "[", "]", "0", "-", ".", "e", "u", "\t", " ")
            .get(random.nextInt(16));
    String damaged =
        new String(
            record.replace(at, at + random.nextInt(2), replacement).toString().getBytes(UTF_8),
            UTF_8);
    MemoryFile file = MemoryFile.of(damaged);
    for (Projection projection : List.of(Projection.NONE, Projection.all(table.table().row()))) {
      List<FaultListener.Outcome> outcomes = new ArrayList<>();
      List<List<Object>> rows = new ArrayList<>();
      Scans.scan(
          Json.buffered(table, 1 + random.nextInt(20)),
          file,
          0,
          file.length(),
          projection,
          (outcome, fault, cursor) -> outcomes.add(outcome),
          rows::add);
      boolean oneRecord =
          rows.size() == 1 && !outcomes.contains(FaultListener.Outcome.MALFORMED_ROWS_SKIPPED);
      assertThat(oneRecord).as(damaged).isEqualTo(isOneValue(damaged));
    }
  }

  private static boolean isOneValue(String json) {
    try (JsonParser parser = JACKSON.createParser(json)) {
      parser.nextToken();
      parser.skipChildren();
      return parser.nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  @SuppressWarnings("unchecked")
  private static List<Object> jackson(ColumnType type, String json) throws IOException {
    try (JsonParser parser = JACKSON.createParser(json)) {
      parser.nextToken();
      return (List<Object>) value(type, parser);
    }
  }

  private static Object value(ColumnType type, JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NULL) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> parser.getBooleanValue();
      case TINYINT, SMALLINT, INT, BIGINT -> parser.getDecimalValue().longValueExact();
      case FLOAT -> (double) Float.parseFloat(parser.getText());
      case DOUBLE -> Double.parseDouble(parser.getText());
      case DECIMAL -> parser.getDecimalValue().setScale(type.scale(), RoundingMode.HALF_UP);
      case BINARY -> HexFormat.of().formatHex(Base64.getDecoder().decode(parser.getText()));
      case DATE -> LocalDate.parse(parser.getText());
      case TIMESTAMP -> LocalDateTime.parse(parser.getText().replace(' ', 'T'));
      case ARRAY -> {
        List<Object> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(value(type.children().get(0), parser));
        }
        yield elements;
      }
      case MAP, STRUCT -> object(type, parser);
      default -> parser.getText();
    };
  }

  private static Object object(ColumnType type, JsonParser parser) throws IOException {
    Map<String, Object> members = new HashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      int child = type.kind() == Kind.MAP ? 1 : type.names().indexOf(key);
      if (child < 0) {
        parser.skipChildren();
      } else {
        members.put(key, value(type.children().get(child), parser));
      }
    }
    return type.kind() == Kind.MAP ? members : type.names().stream().map(members::get).toList();
  }
}
