package io.propolis.core.write;

import com.fasterxml.jackson.core.JsonGenerator;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Digits;
import io.propolis.core.time.TimeText;
import java.io.IOException;

/**
 * Hands dates and decimals to a generator without making strings of them. It belongs to one thread.
 */
public final class JsonDigits {
  private static final int MAX_LENGTH = 32;

  private final ByteSink text = new ByteSink(MAX_LENGTH);
  private final char[] characters = new char[MAX_LENGTH];

  public void writeDate(JsonGenerator json, long isoDay) throws IOException {
    text.reset();
    TimeText.writeDate(isoDay, text);
    json.writeRawUTF8String(text.array(), 0, text.length());
  }

  /** Takes a scale from 0 to 18. */
  public void writeDecimal(JsonGenerator json, long unscaled, int scale) throws IOException {
    text.reset();
    Digits.writeDecimal(unscaled, scale, text);
    for (int i = 0; i < text.length(); i++) {
      characters[i] = (char) text.array()[i];
    }
    json.writeNumber(characters, 0, text.length());
  }
}
