package io.propolis.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.propolis.core.DataException;
import io.propolis.core.hive.HiveTesting;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The model-labelled cases of {@code json-cases.jsonl}, each a line given to the SerDe. */
class JsonCasesTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  static Stream<Arguments> cases() throws IOException {
    try (InputStream in = JsonCasesTest.class.getResourceAsStream("/json-cases.jsonl")) {
      return JSON.readerFor(JsonNode.class).<JsonNode>readValues(in).readAll().stream()
          .map(node -> arguments(node.get("id").asText(), node));
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void givesTheRightRow(String id, JsonNode test) throws Exception {
    Properties properties = HiveTesting.forHive(test.get("columns").asText());
    test.get("properties")
        .properties()
        .forEach(entry -> properties.setProperty(entry.getKey(), entry.getValue().asText()));
    JsonSerDe serDe = new JsonSerDe();
    serDe.initialize(new Configuration(false), properties, null);
    Callable<Object> read =
        () ->
            plain(
                serDe.deserialize(new Text(test.get("input").asText())),
                serDe.getObjectInspector(),
                true);
    if (test.get("expect").isTextual()) {
      assertThatThrownBy(read::call)
          .isInstanceOfAny(SerDeException.class, DataException.class)
          .hasMessageContaining("byte ");
    } else {
      assertThat(JSON.readTree(JSON.writeValueAsString(read.call()))).isEqualTo(test.get("expect"));
    }
  }

  /** Goes through Hive's inspectors, as a query does. */
  private static Object plain(Object value, ObjectInspector inspector, boolean isRow) {
    if (value == null) {
      return null;
    }
    if (inspector instanceof StructObjectInspector struct) {
      Map<String, Object> fields = new LinkedHashMap<>();
      struct
          .getAllStructFieldRefs()
          .forEach(
              field ->
                  fields.put(
                      field.getFieldName(),
                      plain(
                          struct.getStructFieldData(value, field),
                          field.getFieldObjectInspector(),
                          false)));
      return isRow ? fields.values() : fields;
    }
    if (inspector instanceof ListObjectInspector list) {
      return list.getList(value).stream()
          .map(item -> plain(item, list.getListElementObjectInspector(), false))
          .toList();
    }
    if (inspector instanceof MapObjectInspector map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      map.getMap(value)
          .forEach(
              (key, item) ->
                  entries.put(
                      key.toString(), plain(item, map.getMapValueObjectInspector(), false)));
      return entries;
    }
    Object scalar = ((PrimitiveObjectInspector) inspector).getPrimitiveJavaObject(value);
    return scalar instanceof Boolean || scalar instanceof Number || scalar instanceof byte[]
        ? scalar
        : scalar.toString();
  }
}
