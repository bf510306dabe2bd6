package io.propolis.avro;

import static io.propolis.avro.Avro.failure;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.propolis.avro.container.WriteCodecs;
import io.propolis.avro.table.AvroTable;
import io.propolis.core.DataException;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Splits, cuts, damage and limits. These run in the build's heap of 512 MB. */
class AvroDamageTest {
  private static final Schema SCHEMA = Avro.holding("'string'");
  private static final AvroTable TABLE =
      Avro.table("c:string", "propolis.malformed", "skip", "propolis.invalid", "null");
  private static final List<List<Object>> ROWS =
      List.of(List.of("a"), List.of("b"), List.of("c"), List.of("d"));

  static List<String> codecs() {
    return WriteCodecs.NAMES;
  }

  private static byte[] blocks(String codec, int count) {
    List<List<Object>> blocks =
        Stream.of("a b", "c", "d")
            .limit(count)
            .map(
                block ->
                    Arrays.stream(block.split(" ", -1))
                        .map(text -> Avro.datum(SCHEMA, "{'c':'" + text + "'}"))
                        .toList())
            .toList();
    return Avro.container(
        SCHEMA, codec, Map.of("note", "holds the marker: 0123456789abcdef"), blocks);
  }

  @ParameterizedTest
  @MethodSource("codecs")
  void givesEachRowOnceInEverySplitAndAfterAnEmptyBlock(String codec) {
    byte[] first = blocks(codec, 1);
    byte[] all = blocks(codec, 3);
    byte[] withEmptyBlock =
        Avro.join(
            first,
            Avro.longs(0, 0),
            "0123456789abcdef".getBytes(UTF_8),
            Arrays.copyOfRange(all, first.length, all.length));
    Scans.assertAnySplitGives(TABLE, MemoryFile.of(withEmptyBlock), ROWS);
  }

  @ParameterizedTest
  @MethodSource("codecs")
  void givesAnErrorOrTheFirstBlocksWhereverTheFileIsCut(String codec) {
    Map<Integer, Integer> rowsAtEnd =
        Map.of(
            0,
            0,
            blocks(codec, 0).length,
            0,
            blocks(codec, 1).length,
            2,
            blocks(codec, 2).length,
            3);
    byte[] whole = blocks(codec, 3);
    for (int cut = 0; cut < whole.length; cut++) {
      MemoryFile file = MemoryFile.of(Arrays.copyOf(whole, cut));
      if (rowsAtEnd.containsKey(cut)) {
        assertThat(Scans.rows(TABLE, file)).isEqualTo(ROWS.subList(0, rowsAtEnd.get(cut)));
      } else {
        assertThat(failure(TABLE, file))
            .matches("data, byte \\d+: the Avro data is cut or damaged: .*");
      }
    }
  }

  @Test
  void failsInSomeSplitOnAnyDamagedMarker() {
    for (int block = 0; block <= 3; block++) {
      byte[] bytes = blocks("null", 3);
      bytes[blocks("null", block).length - 5] ^= 1;
      for (int cut = 0; cut < bytes.length; cut++) {
        int at = cut;
        assertThatThrownBy(
                () -> {
                  Scans.rows(TABLE, MemoryFile.of(bytes), 0, at);
                  Scans.rows(TABLE, MemoryFile.of(bytes), at, bytes.length - at);
                })
            .hasMessageContaining("sync marker");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "bzip2", "xz"})
  void neverGivesOtherRowsFromADamagedBlockThatHasAChecksum(String codec) {
    for (int at = blocks(codec, 0).length; at < blocks(codec, 1).length; at++) {
      byte[] bytes = blocks(codec, 3);
      bytes[at] ^= 4;
      Throwable thrown =
          catchThrowable(() -> assertThat(Scans.rows(TABLE, MemoryFile.of(bytes))).isEqualTo(ROWS));
      assertThat(thrown == null || thrown instanceof DataException)
          .as("damage at %d: %s", at, thrown)
          .isTrue();
    }
  }

  static Stream<Arguments> forgeries() {
    String list = "{'type':'record','name':'n','fields':[{'name':'next','type':['null','n']}]}";
    byte[] deep = new byte[100_001];
    Arrays.fill(deep, 0, 100_000, (byte) 2);
    return Stream.of(
        arguments("'string'", 1, Avro.longs(1L << 31), "claims 2147483648 bytes"),
        arguments("'string'", 1, Avro.longs(-1), "claims -1 bytes"),
        arguments(
            "{'type':'array','items':'int'}",
            1,
            Avro.longs(1L << 40, 1),
            "claims 1099511627776 items"),
        arguments(
            "{'type':'array','items':'null'}",
            1,
            Avro.longs(1L << 40, 0),
            "propolis.max.record.bytes"),
        arguments(
            "{'type':'array','items':'null'}",
            1,
            Avro.longs(Long.MIN_VALUE, 0, 0),
            "propolis.max.record.bytes"),
        arguments("'null'", 1L << 40, new byte[0], "propolis.max.record.bytes"),
        arguments("'int'", 1L << 40, Avro.longs(1), "runs past the end"),
        arguments("'int'", 1, Avro.longs(1, 2), "1 bytes are left over"),
        arguments("'int'", 0, Avro.longs(1), "1 bytes are left over"),
        arguments("['null','int']", 1, Avro.longs(2), "branch or symbol 2 of 2"),
        arguments(list, 1, deep, "propolis.max.depth (500)"),
        arguments(
            "{'type':'record','name':'n','fields':[{'name':'self','type':'n'}]}",
            1,
            new byte[0],
            "propolis.max.depth (500)"));
  }

  @ParameterizedTest
  @MethodSource("forgeries")
  void refusesWhatABlockCannotHoldWhetherOrNotItIsRead(
      String type, long count, byte[] content, String message) {
    Schema schema = Avro.holding(type);
    MemoryFile file = MemoryFile.of(Avro.forged(schema, "null", count, content.length, content));
    for (AvroTable table : List.of(TABLE, Avro.table("other:int"), Avro.table(schema))) {
      assertThat(failure(table, file)).contains(message);
    }
  }

  @ParameterizedTest
  @MethodSource("codecs")
  void refusesABlockPastTheLimit(String codec) {
    assertThat(failure(TABLE, MemoryFile.of(Avro.forged(SCHEMA, codec, 1, 1L << 31, new byte[0]))))
        .contains("propolis.max.record.bytes");
    MemoryFile file =
        MemoryFile.of(
            Avro.container(
                SCHEMA,
                codec,
                Map.of(),
                List.of(List.of(Avro.datum(SCHEMA, "{'c':'" + "x".repeat(99_997) + "'}")))));
    assertThat(Scans.rows(Avro.table("c:string", "propolis.max.record.bytes", "100000"), file))
        .containsExactly(List.of("x".repeat(99_997)));
    assertThat(failure(Avro.table("c:string", "propolis.max.record.bytes", "99999"), file))
        .contains("propolis.max.record.bytes (99999)");
  }

  @Test
  void refusesABlockThatInflatesWithoutEnd() {
    Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION, true);
    deflater.setInput(new byte[1 << 20]);
    byte[] piece = new byte[1 << 12];
    byte[] megabyte =
        Arrays.copyOf(piece, deflater.deflate(piece, 0, piece.length, Deflater.FULL_FLUSH));
    deflater.end();
    byte[] tenGigabytes = Avro.join(Collections.nCopies(10_000, megabyte).toArray(byte[][]::new));
    assertThat(
            failure(
                TABLE,
                MemoryFile.of(
                    Avro.forged(SCHEMA, "deflate", 1, tenGigabytes.length, tenGigabytes))))
        .contains("propolis.max.record.bytes (67108864)");
  }

  @Test
  void refusesASchemaThatMultipliesItself() {
    String type = "{'type':'record','name':'n0','fields':[{'name':'a','type':'null'}]}";
    for (int i = 1; i < 60; i++) {
      type =
          "{'type':'record','name':'n"
              + i
              + "','fields':[{'name':'a','type':"
              + type
              + "},{'name':'b','type':'n"
              + (i - 1)
              + "'}]}";
    }
    Schema schema = Avro.holding(type);
    MemoryFile file = MemoryFile.of(Avro.forged(schema, "null", 1, 0, new byte[0]));
    assertThatThrownBy(() -> Avro.table(schema)).hasMessageContaining("more than 100000 columns");
    assertThat(failure(Avro.table("c:string", "propolis.max.record.bytes", "1000000"), file))
        .contains("the value as JSON is larger");
    assertThat(Scans.rows(Avro.table("other:int"), file)).hasToString("[[null]]");
  }

  @Test
  void readsLargeAndWideAndDeepRecordsWithinTheLimits() {
    String text = "é".repeat(5_000_000);
    GenericRecord large = new GenericData.Record(SCHEMA);
    large.put(0, text);
    assertThat(
            Scans.rows(
                    TABLE,
                    MemoryFile.of(
                        Avro.container(
                            SCHEMA, "deflate", Map.of(), List.of(List.of(large, large)))))
                .equals(List.of(List.of(text), List.of(text))))
        .isTrue();

    Schema wide =
        Avro.record(
            IntStream.range(0, 2000)
                .mapToObj(i -> "{'name':'c" + i + "','type':'long'}")
                .collect(joining(",")));
    byte[] numbers = Avro.longs(LongStream.range(0, 2000).toArray());
    assertThat(
            Scans.rows(
                Avro.table(wide),
                MemoryFile.of(Avro.forged(wide, "null", 1, numbers.length, numbers))))
        .containsExactly(LongStream.range(0, 2000).mapToObj(i -> (Object) i).toList());

    Schema list = Avro.holding("['null','r']");
    byte[] deep = Avro.longs(LongStream.range(0, 1000).map(i -> i < 999 ? 1 : 0).toArray());
    assertThat(
            Scans.rows(
                Avro.table("c:string", "propolis.max.depth", "1000"),
                MemoryFile.of(Avro.forged(list, "null", 1, deep.length, deep))))
        .containsExactly(List.of("{\"c\":".repeat(999) + "null" + "}".repeat(999)));
  }

  @Test
  void readsArraysInBlocksThatGiveTheirSize() {
    byte[] content = Avro.longs(-2, 2, 7, 8, 1, 9, 0, 5);
    MemoryFile file =
        MemoryFile.of(
            Avro.forged(
                Avro.record(
                    "{'name':'l','type':{'type':'array','items':'int'}},{'name':'n','type':'int'}"),
                "null",
                1,
                content.length,
                content));
    assertThat(Avro.read(Avro.table("l:array<int>,n:int"), file)).isEqualTo("[[7, 8, 9], 5]");
    assertThat(Avro.read(Avro.table("n:int"), file)).isEqualTo("[5]");
  }

  @Test
  void saysWhenAFileIsNotAvro() {
    assertThat(failure(TABLE, MemoryFile.of("{\"c\":1}"))).contains("not an Avro container file");
  }
}
