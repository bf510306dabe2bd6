package io.propolis.pxf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.propolis.pxf.write.SegmentWriter;
import io.propolis.pxf.write.Statement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The segments of one INSERT, in every order. */
class StatementTest {
  private static final String OUT = "out?PROFILE=propolis:avro";
  private static final String SESSION = "7-0000000003";
  private static final String GOOD = "2020-01-02\n";
  private static final String BAD = GOOD + "infinity\n";

  private Pxf pxf;

  @BeforeEach
  void start(@TempDir Path folder) {
    pxf = new Pxf(folder);
  }

  private SegmentWriter open(String transaction, int segment) throws IOException {
    return pxf.writer(OUT, "d date", Pxf.text("d date"), new Statement(transaction, 3, segment));
  }

  private static Throwable send(SegmentWriter writer, String lines) {
    return catchThrowable(() -> writer.write(new ByteArrayInputStream(lines.getBytes(UTF_8))));
  }

  @ParameterizedTest
  @ValueSource(strings = {SESSION, "1798761600-0000000042"})
  void leavesNoFileOfAnySegmentIfOneFails(String transaction) throws IOException {
    assertThat(send(open("other", 0), GOOD)).isNull();
    SegmentWriter slow = open(transaction, 2);
    assertThat(send(open(transaction, 0), GOOD)).isNull();
    assertThat(send(open(transaction, 1), BAD)).hasMessageContaining("infinity");
    assertThat(send(slow, GOOD))
        .hasMessageContaining("Another segment's write has failed", "infinity");
    assertThat(send(open(transaction, 3), GOOD)).hasMessageContaining("Another segment");
    assertThat(pxf.visible("out")).containsExactly("other_3_0.avro");
    assertThat(pxf.base.resolve("out").toFile().list()).noneMatch(name -> name.endsWith(".tmp"));
  }

  @Test
  void leavesNoFileWhenSegmentsEndAtOnce() throws IOException {
    for (int round = 0; round < 20; round++) {
      List<SegmentWriter> writers =
          List.of(open(SESSION + round, 0), open(SESSION + round, 1), open(SESSION + round, 2));
      IntStream.range(0, 3)
          .parallel()
          .forEach(segment -> send(writers.get(segment), segment == 1 ? BAD : GOOD));
      assertThat(pxf.visible("out")).isEmpty();
    }
  }

  @Test
  void tellsApartStatementsThatHaveOneNameAfterARestart() throws IOException {
    for (String second : List.of(GOOD, BAD, GOOD)) {
      assertThat(send(open(SESSION, 0), GOOD)).isNull();
      assertThat(send(open(SESSION, 1), second) == null).isEqualTo(second.equals(GOOD));
    }
    assertThat(pxf.visible("out"))
        .map(name -> name.replace(SESSION, ""))
        .containsExactly("_3_0.avro", "_3_0_2.avro", "_3_1.avro", "_3_1_2.avro");
  }

  @Test
  void neverWithdrawsAnOldStatementInWhichTheFailingSegmentHadNoRows() throws IOException {
    assertThat(send(open(SESSION, 0), GOOD)).isNull();
    assertThat(
            pxf.base
                .resolve("out/" + SESSION + "_3_0.avro")
                .toFile()
                .setLastModified(System.currentTimeMillis() - 120_000))
        .isTrue();
    assertThat(send(open(SESSION, 1), BAD)).isNotNull();
    assertThat(pxf.read(OUT, "d date")).containsExactly("2020-01-02");
  }
}
