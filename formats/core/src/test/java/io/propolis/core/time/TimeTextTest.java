package io.propolis.core.time;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.text.ByteSink;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class TimeTextTest {
  @Test
  void printsEveryDateAsTheJdkDoes() {
    ByteSink text = new ByteSink(1);
    for (LocalDate date = LocalDate.of(0, 12, 1);
        date.getYear() <= 10_000;
        date = date.plusDays(1)) {
      text.reset();
      TimeText.writeDate(date.toEpochDay(), text);
      if (!text.text().equals(date.toString())) {
        assertThat(text.text()).isEqualTo(date.toString());
      }
    }
  }
}
