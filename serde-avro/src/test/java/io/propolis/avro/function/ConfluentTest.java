package io.propolis.avro.function;

import static io.propolis.core.hive.FunctionCalls.again;
import static io.propolis.core.hive.FunctionCalls.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.avro.Avro;
import io.propolis.core.hive.FunctionCalls.Varying;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfluentTest {
  private static final String TYPE = "struct<stock:int,price:int>";
  private static final Schema SEVEN =
      Avro.record("{'name':'stock','type':'int'},{'name':'price','type':'int'}");
  private static final Schema EIGHT =
      Avro.record("{'name':'price','type':'int'},{'name':'stock','type':'int'}");

  @TempDir private Path folder;

  private static byte[] message(int id, byte[] datum) {
    return ByteBuffer.allocate(5 + datum.length).put((byte) 0).putInt(id).put(datum).array();
  }

  private void register(int id, Object schema) throws IOException {
    Files.writeString(folder.resolve(id + ".avsc"), schema.toString());
  }

  @Test
  void readsEachMessageByItsOwnSchemaAndKeepsOnlyTheLatest() throws Exception {
    FromConfluent function = new FromConfluent();
    register(100_200, SEVEN);
    assertThat(call(function, message(100_200, Avro.longs(3, 50)), TYPE, folder))
        .hasToString("[3, 50]");
    for (int id = 0; id < 300; id++) {
      register(id, id % 2 == 0 ? EIGHT : SEVEN);
      assertThat(
              again(
                  function,
                  message(id, id % 2 == 0 ? Avro.longs(50, id) : Avro.longs(id, 50)),
                  TYPE,
                  folder))
          .hasToString("[" + id + ", 50]");
      Files.delete(folder.resolve(id + ".avsc"));
    }
    assertThat(again(function, message(200, Avro.longs(50, 3)), TYPE, folder))
        .hasToString("[3, 50]");
    assertThatThrownBy(() -> again(function, message(1, Avro.longs(3, 50)), TYPE, folder))
        .hasMessageContaining("the schema id 1 is unknown")
        .hasMessageContaining("1.avsc");
  }

  @Test
  void bytesAtTheTopHaveNoLengthAndAStringHasOne() throws Exception {
    register(1, "\"bytes\"");
    register(2, "\"string\"");
    assertThat(call(new FromConfluent(), message(1, new byte[] {2, 'a'}), "binary", folder))
        .isEqualTo(new byte[] {2, 'a'});
    assertThat(call(new FromConfluent(), message(1, new byte[0]), "binary", folder))
        .isEqualTo(new byte[0]);
    assertThat(
            call(
                new FromAvro(),
                message(1, new byte[] {2, 'a'}),
                "binary",
                "\"bytes\"",
                "confluent:1"))
        .isEqualTo(new byte[] {2, 'a'});
    assertThat(call(new FromConfluent(), message(2, new byte[] {2, 'a'}), "string", folder))
        .isEqualTo("a");
  }

  @ParameterizedTest
  @CsvSource({
    "'',has only 0 bytes",
    "7b2261223a317d,starts with byte 0x7b",
    "000000000706,schema id 7: the value: the Avro data is cut",
    "0000000007066402,schema id 7",
    "00ffffffff06,id -1 is unknown",
    "000000000906,neither a valid Avro schema"
  })
  void namesWhatIsWrongWithAMessage(String hex, String cause) throws Exception {
    register(7, SEVEN);
    register(9, "a secret");
    assertThatThrownBy(() -> call(new FromConfluent(), HexFormat.of().parseHex(hex), TYPE, folder))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "HTTPS", "ftp", "webhdfs", "har", "nosuch"})
  void refusesAUrlForAFolderBeforeAnyRow(String scheme) {
    assertThatThrownBy(
            () -> call(new FromConfluent(), null, TYPE, scheme + "://ann:secret@localhost/schemas"))
        .hasMessageContaining("the folder of schemas")
        .hasMessageNotContaining("secret");
  }

  @Test
  void appliesAConstantSchemaOnlyToTheIdThatItIsTold() throws Exception {
    byte[] seven = message(7, Avro.longs(3, 50));
    byte[] eight = message(8, Avro.longs(50, 3));
    assertThat(call(new FromAvro(), seven, TYPE, SEVEN, "confluent:7")).hasToString("[3, 50]");
    assertThatThrownBy(() -> call(new FromAvro(), eight, TYPE, SEVEN, "confluent:7"))
        .hasMessageContaining("schema id 8");
    assertThatThrownBy(() -> call(new FromAvro(), eight, TYPE, SEVEN, "confluent"))
        .hasMessageContaining("'confluent:8'");
    assertThatThrownBy(() -> call(new FromAvro(), eight, TYPE, SEVEN))
        .hasMessageContaining("'confluent:8'");
  }

  @Test
  void takesASchemaThatVariesByRowAtItsWord() throws Exception {
    FromAvro function = new FromAvro();
    assertThat(
            call(
                function,
                message(7, Avro.longs(3, 50)),
                TYPE,
                new Varying("string", SEVEN.toString()),
                "confluent"))
        .hasToString("[3, 50]");
    assertThat(
            again(
                function,
                message(8, Avro.longs(50, 3)),
                TYPE,
                new Varying("string", EIGHT.toString()),
                "confluent"))
        .hasToString("[3, 50]");
  }
}
