package io.propolis.json;

import static io.propolis.json.Json.failure;
import static io.propolis.json.Json.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.core.testing.Scans;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTimeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          timestamp | 631152000000 | c
          timestamp | '631152000000' | c
          timestamp | 6.31152e11 | c
          date | 631152000000 | c
          timestamp with local time zone | 631152000000 | c
          array<struct<t:timestamp>> | [{'t':'plum'},[631152000000]] | c.t
          map<string,timestamp> | {'k':631152000000} | c
          map<timestamp,int> | {'631152000000':1} | c
          uniontype<timestamp,string> | 631152000000 | c
          """)
  void failsOnANumberWithNoUnitWhateverThePolicyAndNamesTheCure(
      String type, String json, String path) {
    String line = "{'c':" + json + "}";
    String property = "propolis.time.formats." + path;
    assertThat(failure(line, "c:" + type, "propolis.invalid", "null"))
        .contains("as millis, 1990-01-01 00:00:00", "'" + property + "'='millis'");
    assertThat(read(line, "c:" + type, "propolis.invalid", "null", property, "millis"))
        .contains("1990-01-01");
    assertThat(Scans.select(Json.table("c:" + type), Json.file(line))).hasToString("[[null]]");
  }

  @Test
  void failsPastManyOtherFaultsAndForTheErrorColumn() {
    assertThat(
            failure(
                "{'l':[" + "'x',".repeat(300) + "1600000000]}",
                "l:array<timestamp>",
                "propolis.invalid",
                "null"))
        .contains("no unit");
    assertThatThrownBy(
            () ->
                Scans.select(
                    Json.table("t:timestamp,e:string", "propolis.error.column", "e"),
                    Json.file("{'t':1600000000}"),
                    "e"))
        .hasMessageContaining("no unit");
  }

  @Test
  void leavesOtherNumbersToThePolicy() {
    assertThat(
            read(
                "{'t':18690}{'t':0}{'t':1600000000,'t':null}",
                "t:timestamp",
                "propolis.invalid",
                "null"))
        .isEqualTo("[null] [1970-01-01T00:00] [null]");
  }

  @Test
  void takesTheNearestFormats() {
    assertThat(
            read(
                "{'a':1000,'s':{'b':1,'c':1,'l':['03/04/2021']}}",
                "a:timestamp,s:struct<b:timestamp,c:date,l:array<date>>",
                "timestamp.formats",
                "millis",
                "propolis.time.formats.s",
                "seconds",
                "propolis.time.formats.S.C",
                "days",
                "propolis.time.formats.s.l",
                "dd/MM/yyyy"))
        .isEqualTo("[1970-01-01T00:00:01, [1970-01-01T00:00:01, 1970-01-02, [2021-04-03]]]");
    assertThat(failure("{'t':1600000000}", "t:timestamp", "timestamp.formats", "dd/MM/yyyy"))
        .contains("='dd/MM/yyyy,seconds'");
  }

  @Test
  void refusesFormatsThatNoColumnWouldUse() {
    assertThatThrownBy(() -> Json.table("seen:timestamp", "propolis.time.formats.sen", "days"))
        .hasMessageContaining("Did you mean propolis.time.formats.seen?");
    assertThatThrownBy(() -> Json.table("n:int", "propolis.time.formats.n", "days"))
        .hasMessageContaining("no date or timestamp at n");
    assertThatThrownBy(() -> Json.table("t:date", "propolis.time.formats.t", "days,millis"))
        .hasMessageContaining("only one unit");
  }
}
