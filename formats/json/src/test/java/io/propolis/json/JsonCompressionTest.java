package io.propolis.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.propolis.core.DataException;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.json.table.JsonTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonCompressionTest {
  private static final JsonTable TABLE = Json.table("a:int", "propolis.malformed", "skip");

  /** Two streams end to end, as {@code cat} makes them. */
  private static List<byte[]> members(String name) throws IOException {
    List<byte[]> members = new ArrayList<>();
    for (String text : List.of("{\"a\":1}\n{\"a\":2}\n", "{\"a\":3}\n")) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (OutputStream out = new MemoryFile(name, new byte[0]).codec().createOutputStream(bytes)) {
        out.write(text.getBytes(UTF_8));
      }
      members.add(bytes.toByteArray());
    }
    return members;
  }

  private static byte[] join(List<byte[]> members) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    members.forEach(bytes::writeBytes);
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"f.gz", "f.deflate", "f.bz2", "f.snappy", "f.lz4"})
  void givesEachRowOnceHoweverTheFileIsSplit(String name) throws IOException {
    Scans.assertAnySplitGives(
        TABLE,
        new MemoryFile(name, join(members(name))),
        List.of(List.of(1L), List.of(2L), List.of(3L)));
    assertThat(Scans.rows(TABLE, new MemoryFile(name, new byte[0]))).isEmpty();
    assertThat(Scans.rows(TABLE, new MemoryFile(name, "{\"a\":1}".getBytes(UTF_8))))
        .hasToString("[[1]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"f.gz", "f.deflate", "f.bz2", "f.snappy", "f.lz4"})
  void failsOnACutStreamWhateverThePolicy(String name) throws IOException {
    List<byte[]> members = members(name);
    byte[] whole = join(members);
    for (int cut = 1; cut < whole.length; cut++) {
      MemoryFile file = new MemoryFile(name, Arrays.copyOf(whole, cut));
      if (cut == members.get(0).length) {
        assertThat(Scans.rows(TABLE, file)).hasToString("[[1], [2]]");
      } else {
        assertThat(catchThrowable(() -> Scans.rows(TABLE, file)))
            .as("cut at %d of %d", cut, whole.length)
            .isInstanceOf(DataException.class)
            .hasMessageStartingWith(name + ": ");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"f.gz", "f.deflate", "f.bz2"})
  void neverGivesOtherRowsFromADamagedStreamThatHasAChecksum(String name) throws IOException {
    byte[] whole = join(members(name));
    for (int at = 0; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x10;
      Throwable thrown =
          catchThrowable(
              () ->
                  assertThat(Scans.rows(TABLE, new MemoryFile(name, damaged)))
                      .hasToString("[[1], [2], [3]]"));
      assertThat(thrown == null || thrown instanceof DataException)
          .as("damage at %d: %s", at, thrown)
          .isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"f.gz", "f.deflate", "f.bz2"})
  void goesByContentWhateverTheName(String name) throws IOException {
    for (String other : List.of("f", "f.json", "f.snappy")) {
      Scans.assertAnySplitGives(
          TABLE,
          new MemoryFile(other, join(members(name))),
          List.of(List.of(1L), List.of(2L), List.of(3L)));
    }
  }
}
