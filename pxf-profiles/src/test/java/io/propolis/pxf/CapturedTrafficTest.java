package io.propolis.pxf;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.text.ByteSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the wire codec against traffic captured from Greenplum 6 and PXF 6. */
class CapturedTrafficTest {
  private static final String COLUMNS =
      "b bool, s int2, i int4, l int8, r real, d float8, t text, y bytea, n numeric, dt date, ts"
          + " timestamp, a int[]";

  static Path capture(String name) {
    return Path.of("src/test/resources/pxf-wire").resolve(name);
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
    Pxf.binary(COLUMNS).writeError("invalid INTEGER input value '\"plum\"'", "", error);
    assertThat(List.of(ours.get(0), ours.get(1), records(error.toByteArray()).get(0), ours.get(3)))
        .isEqualTo(stock);
    assertThat(ours).hasSize(4).element(2).asString().matches(".{8}0002010001.*");
  }

  @Test
  void readsWhatTheDatabaseSends(@TempDir Path folder) throws IOException {
    new Pxf(folder)
        .write(
            "out?PROFILE=propolis:json&EXPLICIT_NULL=false&SHORT_FLOATS=true",
            COLUMNS,
            Pxf.binary(COLUMNS),
            Files.readAllBytes(capture("write-body.bin")));
    assertThat(Files.readAllLines(folder.resolve("out/part_1_0.jsonl")))
        .containsExactly(
            Files.readAllLines(capture("read-input.json"))
                .get(0)
                .replace("\"12345.67\"", "12345.67"),
            "{\"b\":true,\"i\":1,\"t\":\"\"}");
  }
}
