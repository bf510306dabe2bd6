package io.propolis.pxf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.filter.Filter;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.value.ValueSink;
import io.propolis.pxf.read.FilterParser;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.wire.Cell;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the parser of filters against requests captured from Greenplum 6. */
class FilterParserTest {
  private static final String ORDERS =
      "id bigint, qty int, price numeric(12,2), ratio float8, day date, ts timestamp(3), name text,"
          + " code varchar(10), ok boolean";

  /** Each case gives values by column index that may match, and then some that cannot. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          04-filter-comparisons | 0=10;1=40;3=-9 | 0=9
          04-filter-comparisons | 1=8 | 1=7
          05-filter-in-lists | 1=22;6=s1d2 | 1=2
          05-filter-in-lists | 6=Zoë | 6=Zoe
          06-filter-or-not-null | 6=x;8=false | 6=x;8=true
          06-filter-or-not-null | 6;8=true | 2
          06-filter-or-not-null | 8 | 6=x;8;2=1
          07-filter-date-timestamp-numeric | 4=2024-02-29;2=10.5 | 4=2024-02-28
          08-filter-text-non-ascii-like | 6=other;7=any | 6=other;7
          08-filter-text-non-ascii-like | 6=Zoë, 日本 +100%;7 | 6;7
          09-filter-too-strict-or | 1=1 | 1=2
          """)
  void prunesByTheCapturedFilters(String request, String matching, String ruledOut)
      throws IOException {
    Filter filter = parse(request);
    assertThat(filter.mayMatch(new ColumnVector[9], 0)).isTrue();
    assertThat(filter.mayMatch(values(matching), 0)).isTrue();
    assertThat(filter.mayMatch(values(ruledOut), 0)).isFalse();
  }

  @Test
  void ignoresAFilterThatDoesNotParse() throws IOException {
    assertThat(parse("10-filter-malformed")).isNull();
    assertThat(
            Stream.of("a176o8", "a1", "", "a1c23s9d1o5", "a1c23s1d1o99", "a1c23s1d1o5a1o8", "x1")
                .map(text -> parseText(text)))
        .containsOnlyNulls();
  }

  private static Filter parse(String request) throws IOException {
    String header =
        Files.readAllLines(CapturedTrafficTest.capture(request + ".txt")).stream()
            .filter(line -> line.startsWith("X-GP-FILTER: "))
            .findFirst()
            .orElseThrow();
    return parseText(URLDecoder.decode(header.substring(header.indexOf(' ') + 1), UTF_8));
  }

  private static Filter parseText(String filter) {
    Pxf pxf = new Pxf(Path.of("unused"));
    pxf.filter = filter;
    Column row = Column.root(PgColumn.rowType(Pxf.columns(ORDERS)));
    return FilterParser.parse(
        pxf.table("t?PUSHDOWN=filter&LAST_COLUMN=9:ok", ORDERS),
        (index, test) -> test.apply(row.child(index)));
  }

  private static ColumnVector[] values(String list) {
    List<PgColumn> columns = Pxf.columns(ORDERS);
    ColumnVector[] values = new ColumnVector[columns.size()];
    for (String item : list.split(";", -1)) {
      String[] pair = item.split("=", 2);
      Cell cell = Cell.of(columns.get(Integer.parseInt(pair[0])).type(), 1);
      assertThat(
              pair.length == 1
                  || ValueSink.of(cell.type, Zone.UTC).putText(cell.vector, 0, pair[1]))
          .isTrue();
      values[Integer.parseInt(pair[0])] = cell.vector;
    }
    return values;
  }

  @ParameterizedTest
  @CsvSource({"1, 6, 5", "2, 4, 5", "3, 5, 4", "4, 5, 6"})
  void mirrorsAnOrderWhoseConstantComesFirst(int code, int matching, int ruledOut) {
    Filter filter = parseText("c23s1d5a1o" + code);
    assertThat(filter.mayMatch(values("1=" + matching), 0)).isTrue();
    assertThat(filter.mayMatch(values("1=" + ruledOut), 0)).isFalse();
  }
}
