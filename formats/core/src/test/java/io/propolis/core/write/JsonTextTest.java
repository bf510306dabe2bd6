package io.propolis.core.write;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.propolis.core.testing.RandomValues;
import io.propolis.core.text.ByteSink;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTextTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void writesWhatJacksonWrites(boolean onlyAscii) throws IOException {
    Random random = new Random(1);
    JsonText ours = new JsonText(onlyAscii);
    for (int i = 0; i < 5000; i++) {
      String key = RandomValues.text(random) + (char) (i % 0x100);
      String text = RandomValues.text(random).repeat(random.nextInt(30));
      double number =
          i == 0 ? Double.NaN : i == 1 ? Double.NEGATIVE_INFINITY : RandomValues.floating(random);
      long whole = RandomValues.whole(random, 64);
      ByteSink theirs = new ByteSink();
      try (JsonGenerator json =
          new JsonFactoryBuilder()
              .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
              .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
              .configure(JsonWriteFeature.ESCAPE_NON_ASCII, onlyAscii)
              .build()
              .createGenerator(theirs)) {
        json.writeStartObject();
        json.writeArrayFieldStart(key);
        json.writeString(text);
        json.writeNumber(number);
        json.writeNumber((float) number);
        json.writeNumber(whole);
        json.writeNull();
        json.writeArray(new int[0], 0, 0);
      }
      ours.start();
      ours.open('{');
      ours.key(JsonText.spellKey(key, onlyAscii));
      ours.open('[');
      ours.string(text);
      ours.number(number);
      ours.number((float) number);
      ours.number(whole, 0);
      ours.nullValue();
      ours.open('[');
      ours.close(']');
      ours.close(']');
      ours.close('}');
      assertThat(ours.finish().text()).isEqualTo(theirs.text());
    }
  }

  @Test
  void writesNothingOfBytesThatAreNotText() {
    JsonText json = new JsonText(false);
    json.open('[');
    assertThat(json.string(new byte[] {'a', (byte) 0xc3}, 0, 2)).isFalse();
    json.close(']');
    assertThat(json.finish().text()).isEqualTo("[]");
  }
}
