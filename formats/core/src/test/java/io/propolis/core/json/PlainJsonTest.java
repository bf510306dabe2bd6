package io.propolis.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainJsonTest {
  private static final String SOUND =
      "{\"a\":[1,-0.5e+3,0,12345678901234567890.0,true,false,null,[],{}], \"é\\n"
          + "\\u00e9\" :\t{\"k\":[ [ ] ,\"some longer text\"]},\r\n"
          + "\"\":1E9}";
  private static final String BYTES = "{}[]\",:\\ \t\n0129-+.eEtfnu/;@x\u0001";

  private static int skip(String text, int maxLevels, boolean multiline) {
    byte[] bytes = text.getBytes(UTF_8);
    return PlainJson.skip(
        Arrays.copyOf(bytes, bytes.length + JsonScanner.PADDING), 0, maxLevels, multiline);
  }

  private static int endByJackson(String text) {
    try (JsonParser parser = new JsonFactory().createParser(text.getBytes(UTF_8))) {
      parser.nextToken();
      return (int) parser.skipChildren().currentLocation().getByteOffset();
    } catch (IOException e) {
      return PlainJson.NOT_PLAIN;
    }
  }

  @Test
  void takesExactlyWhatJacksonTakes() {
    Random random = new Random(1);
    int sound = 0;
    for (int i = 0; i < 100_000; i++) {
      StringBuilder text = new StringBuilder(SOUND);
      for (int changes = random.nextInt(4); changes > 0; changes--) {
        int at = 1 + random.nextInt(text.length() - 1);
        text.replace(
            at,
            at + random.nextInt(3),
            random.nextBoolean() ? "" : "" + BYTES.charAt(random.nextInt(BYTES.length())));
      }
      int end = endByJackson(text.toString());
      assertThat(skip(text.toString(), 500, true)).as("%s", text).isEqualTo(end);
      sound += end > 0 ? 1 : 0;
    }
    assertThat(sound).isBetween(30_000, 70_000);
  }

  @Test
  void leavesDeepValuesAndUnwantedLineEndsToTheScanner() {
    assertThat(skip("[[1]]", 2, true)).isEqualTo(5);
    assertThat(skip("[[1]]", 1, true)).isEqualTo(PlainJson.NOT_PLAIN);
    assertThat(skip("[1,\n2]", 9, false)).isEqualTo(PlainJson.NOT_PLAIN);
    assertThat(skip("{\"a\":" + "[".repeat(63) + "]".repeat(63) + "}", 500, true)).isEqualTo(132);
    assertThat(skip("{\"a\":" + "[".repeat(64) + "]".repeat(65), 500, true))
        .isEqualTo(PlainJson.NOT_PLAIN);
  }
}
