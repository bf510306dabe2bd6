package io.propolis.pxf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.testing.SharedFiles;
import io.propolis.core.text.ByteSink;
import io.propolis.pxf.hive.Filter;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds the wire codec and the filter parser against traffic captured from Greenplum 6 and PXF 6.
 */
class CapturedTrafficTest {
  private static final String COLUMNS =
      "b bool, s int2, i int4, l int8, r real, d float8, t text, y bytea, n numeric, dt date, ts"
          + " timestamp, a int[]";
  private static final String ORDERS =
      "id bigint, qty int, price numeric(12,2), ratio float8, day date, ts timestamp(3), name text,"
          + " code varchar(10), ok boolean";

  private static Path capture(String name) {
    return SharedFiles.folder("reference/pxf-wire").resolve(name);
  }

  private static List<String> records(byte[] stream) {
    List<String> records = new ArrayList<>();
    for (int at = 0; at < stream.length; at += records.get(records.size() - 1).length() / 2) {
      records.add(HexFormat.of().formatHex(stream, at, at + ByteBuffer.wrap(stream).getInt(at)));
    }
    return records;
  }

  @Test
  void sendsTheBytesThatTheStockAgentSends(@TempDir Path folder) throws IOException {
    Pxf pxf = new Pxf(folder);
    pxf.put("in", Files.readAllBytes(capture("read-input.json")));
    List<String> stock = records(Files.readAllBytes(capture("read-response.bin")));
    List<String> ours = records(pxf.send("in?PROFILE=propolis:json", COLUMNS, Pxf.binary(COLUMNS)));
    ByteSink error = new ByteSink();
    Pxf.binary(COLUMNS).writeError("invalid INTEGER input value '\"plum\"'", error);
    assertThat(List.of(ours.get(0), ours.get(1), records(error.toByteArray()).get(0), ours.get(3)))
        .isEqualTo(stock);
    assertThat(ours).hasSize(4).element(2).asString().matches(".{8}0002010001.*");
  }

  @Test
  void readsWhatTheDatabaseSends(@TempDir Path folder) throws IOException {
    new Pxf(folder)
        .write(
            "out?PROFILE=propolis:json&EXPLICIT_NULL=false",
            COLUMNS,
            Pxf.binary(COLUMNS),
            Files.readAllBytes(capture("write-body.bin")));
    assertThat(Files.readAllLines(folder.resolve("out/part.jsonl")))
        .containsExactly(
            Files.readAllLines(capture("read-input.json"))
                .get(0)
                .replace("\"12345.67\"", "12345.67"),
            "{\"b\":true,\"i\":1,\"t\":\"\"}");
  }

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
          06-filter-or-not-null | 6=x;8=f | 6=x;8=t
          06-filter-or-not-null | 6;8=t | 2
          06-filter-or-not-null | 8 | 6=x;8;2=1
          07-filter-date-timestamp-numeric | 4=2024-02-29;2=10.5 | 4=2024-02-28
          08-filter-text-non-ascii-like | 6=other;7=any | 6=other;7
          08-filter-text-non-ascii-like | 6=Zoë, 日本 +100%;7 | 6;7
          09-filter-too-strict-or | 1=1 | 1=2
          """)
  void prunesByTheCapturedFilters(String request, String matching, String ruledOut)
      throws IOException {
    Filter filter = parse(request);
    assertThat(filter.mayMatch(Map.of())).isTrue();
    assertThat(filter.mayMatch(values(matching))).isTrue();
    assertThat(filter.mayMatch(values(ruledOut))).isFalse();
  }

  @Test
  void ignoresAFilterThatDoesNotParse() throws IOException {
    assertThat(parse("10-filter-malformed")).isNull();
    assertThat(
            Stream.of("a176o8", "a1", "", "a1c23s9d1o5", "a1c23s1d1o99", "a1c23s1d1o5a1o8", "x1")
                .map(text -> Filter.parse(text, Pxf.columns(ORDERS))))
        .containsOnlyNulls();
  }

  private static Filter parse(String request) throws IOException {
    String header =
        Files.readAllLines(capture(request + ".txt")).stream()
            .filter(line -> line.startsWith("X-GP-FILTER: "))
            .findFirst()
            .orElseThrow();
    return Filter.parse(
        URLDecoder.decode(header.substring(header.indexOf(' ') + 1), UTF_8), Pxf.columns(ORDERS));
  }

  private static Map<Integer, Optional<String>> values(String list) {
    return Arrays.stream(list.split(";", -1))
        .map(item -> item.split("=", 2))
        .collect(
            Collectors.toMap(
                item -> Integer.valueOf(item[0]), item -> Arrays.stream(item).skip(1).findFirst()));
  }
}
