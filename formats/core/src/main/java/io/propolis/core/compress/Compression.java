package io.propolis.core.compress;

import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.snappy.SnappyFramedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.XZInputStream;

/** The compressed streams that are read with no native library. Each may be several, end to end. */
public enum Compression {
  GZIP("gzip", ".gz", "\u001f\u008b"),
  BZIP2("bzip2", ".bz2", "BZh"),
  XZ("xz", ".xz", "\u00fd7zXZ\0"),
  ZSTANDARD("zstandard", ".zst", "(\u00b5/\u00fd"),
  LZ4("LZ4", null, "\u0004\"M\u0018"),
  SNAPPY("snappy", ".sz", "\u00ff\u0006\0\0sNaPpY"),
  HADOOP_LZ4("Hadoop's LZ4", ".lz4", null),
  HADOOP_SNAPPY("Hadoop's snappy", ".snappy", null);

  /** In KiB. The highest preset of xz needs half of this. */
  private static final int MAX_XZ_MEMORY = 128 << 10;

  private final String title;
  private final @Nullable String extension;
  private final @Nullable String magic;

  Compression(String title, @Nullable String extension, @Nullable String magic) {
    this.title = title;
    this.extension = extension;
    this.magic = magic;
  }

  /** Takes a file's first bytes, a character for each. */
  public static @Nullable Compression byContent(String head) {
    return Arrays.stream(values())
        .filter(kind -> kind.magic != null && head.startsWith(kind.magic))
        .findFirst()
        .orElse(null);
  }

  public static @Nullable Compression byName(String file) {
    return Arrays.stream(values())
        .filter(kind -> kind.extension != null && file.endsWith(kind.extension))
        .findFirst()
        .orElse(null);
  }

  /** Takes over the stream. Damage may come out of the result as any exception. */
  public InputStream open(InputStream in) throws IOException {
    switch (this) {
      case GZIP:
        return GzipCompressorInputStream.builder()
            .setInputStream(in)
            .setDecompressConcatenated(true)
            .get();
      case BZIP2:
        // Hadoop's CBZip2InputStream passes over a damaged block, and takes some cuts for the end.
        return new BZip2CompressorInputStream(in, true);
      case XZ:
        return new XZInputStream(in, MAX_XZ_MEMORY, BasicArrayCache.getInstance());
      case ZSTANDARD:
        return new ZstdFrames(in);
      case LZ4:
        return new FramedLZ4CompressorInputStream(in, true);
      case SNAPPY:
        return new SnappyFramedInputStream(in);
      case HADOOP_LZ4:
        return new HadoopBlocks(in, new Lz4Decompressor());
      default:
        return new HadoopBlocks(in, new SnappyDecompressor());
    }
  }

  @Override
  public String toString() {
    return title;
  }
}
