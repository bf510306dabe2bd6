package io.propolis.core.time;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IsoTimeParserTest {
  @ParameterizedTest
  @ValueSource(strings = {"2024-02-29T23:59:59", "1999-12-31T14:00:00", "2021-10-10T20:10:10.25"})
  void agreesWithTheJdkWhateverByteStandsForADigit(String valid) {
    IsoTimeParser parser = new IsoTimeParser();
    for (int place = 0; place < "yyyy-MM-ddTHH:mm:ss".length(); place++) {
      for (int other = 0; other < 256 && Character.isDigit(valid.charAt(place)); other++) {
        byte[] bytes = valid.getBytes(ISO_8859_1);
        bytes[place] = (byte) other;
        String text = new String(bytes, ISO_8859_1);
        LocalDateTime parsed =
            parser.parse(bytes, 0, bytes.length)
                ? LocalDateTime.ofEpochSecond(parser.second(), parser.nano(), ZoneOffset.UTC)
                : null;
        assertThat(parsed).as(text).isEqualTo(byTheJdk(text.replaceFirst(":(\\d)[Zz]$", ":0$1")));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-02-29 23059:59",
        "2024-02-29 23:59;59",
        "2024-02-29_23:59:59",
        "2024-02-29 23:59:591",
        "2024-02-29 23:59:59."
      })
  void refusesOtherSeparatorsAndStrayEndings(String text) {
    assertThat(new IsoTimeParser().parse(text.getBytes(ISO_8859_1), 0, text.length())).isFalse();
  }

  private static LocalDateTime byTheJdk(String text) {
    try {
      return LocalDateTime.parse(text);
    } catch (DateTimeParseException e) {
      return null;
    }
  }
}
