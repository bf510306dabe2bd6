package io.propolis.core.compress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdOutputStream;
import io.propolis.core.DataException;
import io.propolis.core.io.ByteSource;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.RandomValues;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.SnappyFramedOutputStream;

class ContentTest {
  private static final byte[] SKIPPABLE = {0x53, 0x2a, 0x4d, 0x18, 3, 0, 0, 0, 1, 2, 3};

  private static byte[] lines(int count) {
    Random random = new Random(count);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                "{\"id\":"
                    + i
                    + ",\"s\":\""
                    + "ab".repeat(random.nextInt(9))
                    + random.nextInt(1000)
                    + "\"}\n")
        .collect(joining())
        .getBytes(UTF_8);
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(bytes::writeBytes);
    return bytes.toByteArray();
  }

  private static byte[] pack(String name, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (name) {
          case "zstd" -> new ZstdOutputStream(bytes).setChecksum(true);
          case "lz4" -> new LZ4FrameOutputStream(bytes, LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB);
          case "snappy" -> new SnappyFramedOutputStream(bytes);
          case "gz", "bzip2", "xz" ->
              new CompressorStreamFactory().createCompressorOutputStream(name, bytes);
          default -> new MemoryFile(name, new byte[0]).codec().createOutputStream(bytes);
        }) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  private static byte[] read(ByteSource file) throws IOException {
    try (Content content = Content.open(file)) {
      return content.readAllBytes();
    }
  }

  private static void assertReads(String name, byte[] packed, byte[] content) throws IOException {
    assertThat(Arrays.mismatch(read(new MemoryFile(name, packed)), content))
        .as("first difference")
        .isNegative();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"gz", "bzip2", "xz", "zstd", "lz4", "snappy", "f.lz4", "f.snappy", "f.deflate"})
  void readsStreamsEndToEndAndFailsOnAnyCut(String name) throws IOException {
    byte[] large = lines(20_000);
    byte[] small = lines(3);
    assertReads(
        name,
        join(pack(name, large), pack(name, new byte[0]), pack(name, small)),
        join(large, small));
    byte[] whole = pack(name, small);
    for (int cut = 11; cut < whole.length; cut++) {
      MemoryFile file = new MemoryFile(name, Arrays.copyOf(whole, cut));
      assertThatThrownBy(() -> read(file), "cut at %d", cut)
          .isInstanceOf(DataException.class)
          .hasMessageContaining("cut or damaged");
    }
    assertThatThrownBy(() -> read(new MemoryFile(name, join(whole, "junk!".getBytes(UTF_8)))))
        .isInstanceOf(DataException.class);
    assertReads(name, whole, small);
  }

  @ParameterizedTest
  @ValueSource(strings = {"zstd", "lz4"})
  void passesOverSkippableFrames(String name) throws IOException {
    byte[] frame = pack(name, lines(3));
    assertReads(
        "f",
        join(SKIPPABLE, SKIPPABLE, frame, SKIPPABLE, frame, SKIPPABLE),
        join(lines(3), lines(3)));
  }

  @ParameterizedTest
  @ValueSource(ints = {-5, 1, 3, 9, 15, 19, 20, 21, 22})
  void readsZstandardAtEveryLevelWholeStreamedAndFlushed(int level) throws IOException {
    byte[] content = lines(6000);
    assertReads("f", Zstd.compress(content, level), content);
    Random random = new Random(level);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new ZstdOutputStream(bytes, level).setChecksum(true)) {
      for (int at = 0, count; at < content.length; at += count) {
        count = Math.min(content.length - at, 1 + random.nextInt(1 << random.nextInt(11)));
        out.write(content, at, count);
        out.flush();
      }
      for (int i = 0; i < 200; i++) {
        out.write(content, 0, 40);
        out.flush();
      }
    }
    assertReads(
        "f",
        bytes.toByteArray(),
        join(
            content,
            join(Collections.nCopies(200, Arrays.copyOf(content, 40)).toArray(byte[][]::new))));
  }

  @ParameterizedTest
  @CsvSource({"10, 1", "20, 1", "26, 36"})
  void followsMatchesAcrossAWindowOfAnySize(int windowLog, int megabytes) throws IOException {
    byte[] part = join(lines(9000), RandomValues.bytes(new Random(1), megabytes << 20));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new ZstdOutputStream(bytes, 1).setChecksum(true).setLong(windowLog)) {
      for (int i = 0; i < 3; i++) {
        out.write(part);
      }
    }
    try (Content content = Content.open(MemoryFile.of(bytes.toByteArray()))) {
      byte[] found = new byte[part.length];
      for (int i = 0; i < 3; i++) {
        assertThat(content.readNBytes(found, 0, found.length)).isEqualTo(part.length);
        assertThat(Arrays.mismatch(found, part)).isNegative();
      }
      assertThat(content.read()).isNegative();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"xz", "zstd", "snappy"})
  void neverGivesOtherBytesFromADamagedStreamThatHasAChecksum(String name) throws IOException {
    byte[] whole = pack(name, lines(40));
    for (int at = 10; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x10;
      Throwable thrown = catchThrowable(() -> assertReads(name, damaged, lines(40)));
      assertThat(thrown == null || thrown instanceof DataException)
          .as("at %d: %s", at, thrown)
          .isTrue();
    }
  }

  private static ByteSource through(CompressionCodec codec, byte[] bytes) {
    return new ByteSource() {
      @Override
      public String name() {
        return "f.lzo";
      }

      @Override
      public InputStream openAt(long offset) {
        return new ByteArrayInputStream(bytes);
      }

      @Override
      public CompressionCodec codec() {
        return codec;
      }
    };
  }

  @Test
  void readsThroughAnInstalledCodecWhateverItsFraming() throws IOException {
    io.airlift.compress.lzo.LzopCodec lzop = new io.airlift.compress.lzo.LzopCodec();
    SnappyCodec blocks = new SnappyCodec();
    for (CompressionCodec codec : List.<CompressionCodec>of(lzop, blocks)) {
      org.apache.hadoop.util.ReflectionUtils.setConf(codec, new Configuration());
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (OutputStream out = codec.createOutputStream(bytes)) {
        out.write(lines(20_000));
      }
      assertThatThrownBy(() -> read(through(codec, Arrays.copyOf(bytes.toByteArray(), 999))))
          .hasMessageContaining("cut or damaged");
      assertThat(Arrays.mismatch(read(through(codec, bytes.toByteArray())), lines(20_000)))
          .isNegative();
    }
  }

  @Test
  void neverCallsAMissingLibraryDamage() {
    for (Runnable failure :
        List.<Runnable>of(
            () -> {
              throw new UnsatisfiedLinkError("no gplcompression");
            },
            () -> {
              throw new IllegalStateException("no gplcompression");
            })) {
      CompressionCodec codec =
          new DefaultCodec() {
            @Override
            public Decompressor createDecompressor() {
              failure.run();
              return null;
            }
          };
      assertThatThrownBy(() -> read(through(codec, new byte[] {1, 2})))
          .hasMessageContaining("no gplcompression")
          .hasMessageNotContaining("damaged");
    }
  }
}
