package io.propolis.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.table.Table;
import io.propolis.core.testing.RandomValues;
import io.propolis.core.testing.Tables;
import io.propolis.core.testing.Values;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.Zone;
import io.propolis.core.type.ColumnType;
import io.propolis.core.vector.Vectors;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueRulesTest {
  private static final String INVALID = "invalid";

  private static String convert(Table table, String text) {
    ColumnType type = table.row().child(0).type();
    ColumnVector vector = Vectors.create(type, 1);
    boolean fits =
        ValueSink.of(table.row().child(0), table, table.timeZoneOr(Zone.UTC))
            .putText(vector, 0, text);
    Object value = fits ? Values.at(type, vector, 0) : INVALID;
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int | 10349 | 10349
          int | ' +007 ' | 7
          int | 3.0 | 3
          int | 1e3 | 1000
          int | 1200e-2 | 12
          int | 0e999999999999 | 0
          int | -2147483648 | -2147483648
          int | '' | null
          int | ' ' | invalid
          int | 3.7 | invalid
          int | 1e-999999999 | invalid
          int | 1e999999999 | invalid
          int | 2147483648 | invalid
          int | 0x10 | invalid
          int | 1,000 | invalid
          int | 1e | invalid
          int | . | invalid
          int | true | invalid
          tinyint | 128 | invalid
          smallint | -32769 | invalid
          bigint | -9223372036854775808 | -9223372036854775808
          bigint | 9223372036854775807.000 | 9223372036854775807
          bigint | 9223372036854775808 | invalid
          bigint | 18446744073709551617 | invalid
          boolean | TRUE | true
          boolean | 0 | false
          boolean | 2 | invalid
          boolean | no | invalid
          double | -0.0 | -0.0
          double | -Infinity | -Infinity
          double | NaN | NaN
          double | 1e309 | invalid
          double | 1e-999999999 | 0.0
          double | 1d | invalid
          double | 0x1p3 | invalid
          float | 16777217 | 1.6777216E7
          float | 3.5e38 | invalid
          decimal(4,2) | 99.994 | 99.99
          decimal(4,2) | 99.995 | invalid
          decimal(4,2) | -0.005 | -0.01
          decimal(4,2) | 0.00499 | 0.00
          decimal(4,2) | 1e-999999999 | 0.00
          decimal(4,2) | 1e999999999 | invalid
          decimal(4,2) | NaN | invalid
          decimal(2,2) | 0 | 0.00
          decimal(38,0) | 99999999999999999999999999999999999999 | 99999999999999999999999999999999999999
          decimal(38,38) | .5 | 0.50000000000000000000000000000000000000
          varchar(2) | 日本 | 日本
          varchar(2) | 'ab ' | invalid
          char(2) | 'ab   ' | ab
          char(2) | abc | invalid
          date | 2021-3-4 | 2021-03-04
          date | 0001-01-01 | 0001-01-01
          date | 1582-10-10 | 1582-10-10
          date | 2021-03-04T00:00:00Z | 2021-03-04
          date | 2021-03-04 00:00:01 | invalid
          date | 2023-02-29 | invalid
          date | 0000-01-01 | invalid
          date | 03/04/2021 | invalid
          date | 20210304 | invalid
          timestamp | 2021-03-04 | 2021-03-04T00:00
          timestamp | 2021-03-14 02:30:00 | 2021-03-14T02:30
          timestamp | 2021-03-04T05:06 | 2021-03-04T05:06
          timestamp | 20210304T050607Z | 2021-03-04T05:06:07
          timestamp | 2021-03-04 05:06:07,5+01 | 2021-03-04T04:06:07.500
          timestamp | 2021-03-04 05:06:07 -0130 | 2021-03-04T06:36:07
          timestamp | 2021-03-04 05:06:07 UTC | 2021-03-04T05:06:07
          timestamp | 2021-03-04 05:06:07.0 Asia/Tokyo | 2021-03-03T20:06:07
          timestamp | 2021-03-04T05:06:07+01:00[Europe/Paris] | 2021-03-04T04:06:07
          timestamp | 2021-03-04 05:06:07.1234567890 | 2021-03-04T05:06:07.123456789
          timestamp | 2021-03-04 05:06:07.1234567891 | invalid
          timestamp | 2021-03-04 05:06:07. | invalid
          timestamp | 2021-03-04 05:06:07 PM | invalid
          timestamp | 2021-03-04 24:00:00 | invalid
          timestamp | 2016-12-31 23:59:60 | invalid
          timestamp | 9999-12-31T23:59:59-01:00 | invalid
          timestamp | 0 | 1970-01-01T00:00
          timestamp | 2020-5-6 7:8:9.5 | 2020-05-06T07:08:09.500
          timestamp | 1600000000 | invalid
          date | 0 | 1970-01-01
          timestamp | 99999999 | invalid
          timestamp | 16000000001 | invalid
          timestamp | 1600000000.0000000001 | invalid
          timestamp | 1e999999999 | invalid
          """)
  void convertsTextOnlyIfNothingIsLost(String type, String text, String expected) {
    assertThat(convert(Tables.of("c:" + type), text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          magnitude | 100000000 | 1973-03-03T09:46:40
          magnitude | -100000000.25 | 1966-10-31T14:13:19.750
          magnitude | 1600000000123456 | 2020-09-13T12:26:40.123456
          magnitude | 1600000000123456789 | 2020-09-13T12:26:40.123456789
          magnitude | 99999999 | invalid
          millis | 2678400000 | 1970-02-01T00:00
          millis | 253402300799000 | 9999-12-31T23:59:59
          millis | -1.5 | 1969-12-31T23:59:59.998500
          days | 18690 | 2021-03-04T00:00
          days | -1.0 | 1969-12-31T00:00
          days | 1.5 | invalid
          days | 1600000000 | invalid
          days | 9e18 | invalid
          yyyy-MM | 2021-03 | 2021-03-01T00:00
          MMM yyyy | Feb 2021 | 2021-02-01T00:00
          yyyy | 2021 | 2021-01-01T00:00
          yyyy-MM[-dd] | 2021-03-04 | 2021-03-04T00:00
          yyyy-DDD | 2021-063 | 2021-03-04T00:00
          yyyy-Q | 2021-3 | invalid
          yyyy-dd | 2021-04 | invalid
          dd/MM/yy | 04/03/69 | 1969-03-04T00:00
          dd/MM/yy | 04/03/68 | 2068-03-04T00:00
          yyMMdd | 850304 | 1985-03-04T00:00
          dd.MM.yyyy HH:mm | 4.3.2021 5:06 | 2021-03-04T05:06
          yyyyMMdd | 202134 | invalid
          seconds | 5 | 1970-01-01T00:00:05
          nanos | -1 | 1969-12-31T23:59:59.999999999
          seconds | 999999999999999999 | invalid
          dd/MM/yyyy,MM/dd/yyyy | 03/04/2021 | 2021-04-03T00:00
          dd/MM/yyyy,MM/dd/yyyy | 03/14/2021 | 2021-03-14T00:00
          dd/MM/yyyy | 30/02/2021 | invalid
          dd/MM/yyyy | 03/04/2021 10:00 | invalid
          dd/MM/yyyy hh:mm | 03/04/2021 10:00 | invalid
          MMM d\\, yyyy h:mm a | mar 4, 2021 5:06 PM | 2021-03-04T17:06
          dd/MMM/yyyy:HH:mm:ss Z | 10/Oct/2000:13:55:36 -0700 | 2000-10-10T20:55:36
          rfc1123 | Tue, 3 Jun 2008 11:05:30 GMT | 2008-06-03T11:05:30
          yyyyMMddHH | 2021030405 | 2021-03-04T05:00
          """)
  void triesTheTablesFormatsInOrder(String formats, String text, String expected) {
    assertThat(convert(Tables.of("c:timestamp", "timestamp.formats", formats), text))
        .isEqualTo(expected);
  }

  @Test
  void showsInstantsButNotWallClocksInTheTablesZone() {
    Table table = Tables.of("c:timestamp", "propolis.time.zone", "Asia/Kolkata");
    assertThat(convert(table, "2021-01-01T00:00:00Z")).isEqualTo("2021-01-01T05:30");
    assertThat(convert(table, "2021-01-01T00:00:00")).isEqualTo("2021-01-01T00:00");
  }

  @Test
  void refusesWhatAHostOfInstantsCannotHold() {
    Table spark =
        Tables.of(
            HostClock.ofInstants(new Zone(ZoneId.of("America/Los_Angeles")), 1000), "c:timestamp");
    assertThat(convert(spark, "2021-01-01 00:00:00")).isEqualTo("2021-01-01T08:00");
    assertThat(convert(spark, "2021-01-01T00:00:00Z")).isEqualTo("2021-01-01T00:00");
    assertThat(
            Stream.of("2021-03-14 02:30:00", "1582-10-10 00:00:00", "2021-01-01 00:00:00.0000001")
                .map(text -> convert(spark, text)))
        .containsOnly(INVALID);
  }

  @Test
  void takesAMillionDigits() {
    String threes = "3".repeat(1_000_000);
    assertThat(convert(Tables.of("c:bigint"), threes)).isEqualTo(INVALID);
    assertThat(convert(Tables.of("c:double"), threes)).isEqualTo(INVALID);
    assertThat(convert(Tables.of("c:timestamp"), threes)).isEqualTo(INVALID);
    assertThat(convert(Tables.of("c:int"), "1." + "0".repeat(1_000_000) + "1")).isEqualTo(INVALID);
    assertThat(convert(Tables.of("c:int"), "1." + "0".repeat(1_000_000))).isEqualTo("1");
    assertThat(convert(Tables.of("c:decimal(5,3)"), "0." + threes)).isEqualTo("0.333");
  }

  @Property(seed = "1", tries = 3000)
  void roundsDecimalsAsBigDecimalDoes(@ForAll long seed) {
    Random random = new Random(seed);
    int precision = 1 + random.nextInt(38);
    int scale = random.nextInt(precision + 1);
    BigDecimal value = RandomValues.decimal(random, 45, random.nextInt(45) - 3);
    BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
    assertThat(convert(Tables.of("c:decimal(" + precision + "," + scale + ")"), value.toString()))
        .isEqualTo(rounded.precision() > precision ? INVALID : rounded.toPlainString());
  }

  @Test
  void showsWhatEachLikelyUnitWouldGive() {
    Table table = Tables.of("c:timestamp");
    ValueSink sink = ValueSink.of(table.row().child(0), table, Zone.UTC);
    ColumnVector vector = Vectors.create(table.row().child(0).type(), 1);
    assertThat(sink.putLong(vector, 0, 2678400000L)).isFalse();
    assertThat(sink.takeRefusal().reading())
        .isEqualTo("as seconds, 2054-11-16 00:00:00; as millis, 1970-02-01 00:00:00 UTC");
    assertThat(sink.putLong(vector, 0, 253402300799L)).isFalse();
    assertThat(sink.takeRefusal().reading())
        .startsWith("as seconds, 9999-12-31 23:59:59; as millis, 1978-01-11");
  }
}
