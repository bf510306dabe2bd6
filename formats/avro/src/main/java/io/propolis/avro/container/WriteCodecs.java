package io.propolis.avro.container;

import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.propolis.core.TableException;
import io.propolis.core.table.Spelling;
import io.propolis.core.text.Excerpt;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.apache.avro.file.Codec;
import org.apache.avro.file.CodecFactory;
import org.jspecify.annotations.Nullable;

/** Codecs for Avro's file writer. Its own for snappy and zstandard need native libraries. */
public final class WriteCodecs {
  public static final List<String> NAMES =
      Collections.unmodifiableList(
          Arrays.asList("null", "deflate", "snappy", "bzip2", "xz", "zstandard"));

  private WriteCodecs() {}

  /** The specification's name for a codec. Some writers call zstandard zstd. */
  static String specified(String given) {
    String name = given.trim().toLowerCase(Locale.ROOT);
    return name.equals("zstd") ? "zstandard" : name;
  }

  /** A level below 0 is the codec's usual one. Only deflate and xz have levels. */
  public static CodecFactory named(String given, int level) {
    String name = specified(given);
    if (level > Deflater.BEST_COMPRESSION) {
      throw new TableException("The compression level must be from 0 to 9, not " + level);
    }
    switch (name) {
      case "null":
        return CodecFactory.nullCodec();
      case "deflate":
        return CodecFactory.deflateCodec(Math.max(level, Deflater.DEFAULT_COMPRESSION));
      case "bzip2":
        return CodecFactory.bzip2Codec();
      case "xz":
        return CodecFactory.xzCodec(level < 0 ? CodecFactory.DEFAULT_XZ_LEVEL : level);
      case "snappy":
        return factory(() -> new JavaCodec(name, new SnappyCompressor(), true));
      case "zstandard":
        return factory(() -> new JavaCodec(name, new ZstdCompressor(), false));
      default:
        throw new TableException(
            "Avro has no codec "
                + Excerpt.of(given)
                + ". Did you mean "
                + Spelling.nearest(name, NAMES)
                + "?");
    }
  }

  private static CodecFactory factory(Supplier<Codec> create) {
    return new CodecFactory() {
      @Override
      protected Codec createInstance() {
        return create.get();
      }
    };
  }

  private static final class JavaCodec extends Codec {
    private final String name;
    private final Compressor compressor;
    private final boolean checksummed;

    JavaCodec(String name, Compressor compressor, boolean checksummed) {
      this.name = name;
      this.compressor = compressor;
      this.checksummed = checksummed;
    }

    @Override
    public String getName() {
      return name;
    }

    @Override
    public ByteBuffer compress(ByteBuffer block) {
      byte[] out = new byte[compressor.maxCompressedLength(block.remaining()) + Integer.BYTES];
      int size =
          compressor.compress(
              block.array(),
              block.arrayOffset() + block.position(),
              block.remaining(),
              out,
              0,
              out.length);
      if (!checksummed) {
        return ByteBuffer.wrap(out, 0, size);
      }
      CRC32 checksum = new CRC32();
      checksum.update(block.duplicate());
      return ByteBuffer.wrap(out, 0, size + Integer.BYTES).putInt(size, (int) checksum.getValue());
    }

    @Override
    public ByteBuffer decompress(ByteBuffer block) {
      throw new UnsupportedOperationException("Blocks are read by BlockCodec");
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof JavaCodec && name.equals(((JavaCodec) other).name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }
}
