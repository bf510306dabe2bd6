package io.propolis.avro.container;

import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import io.propolis.avro.datum.DatumException;
import io.propolis.core.text.Excerpt;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.XZInputStream;

/** The six codecs of the specification, all without native libraries. */
enum BlockCodec {
  NULL {
    @Override
    void decompress(byte[] block, int length, BlockBuffer out) throws IOException {
      out.addAll(new ByteArrayInputStream(block, 0, length));
    }
  },
  DEFLATE {
    @Override
    void decompress(byte[] block, int length, BlockBuffer out) throws IOException {
      Inflater inflater = new Inflater(true);
      try {
        // Bytes after the stream are no fault: Python's writer leaves part of a checksum there.
        inflater.setInput(block, 0, length);
        while (!inflater.finished()) {
          int room = out.reserveSome();
          int count = inflater.inflate(out.array(), out.end(), room);
          if (count == 0 && !inflater.finished()) {
            throw new EOFException("the stream ends too soon");
          }
          out.added(count);
        }
      } catch (DataFormatException e) {
        throw new IOException(e.getMessage(), e);
      } finally {
        inflater.end();
      }
    }
  },
  SNAPPY {
    @Override
    void decompress(byte[] block, int length, BlockBuffer out) throws IOException {
      int compressed = length - Integer.BYTES;
      int size = SnappyDecompressor.getUncompressedLength(block, 0);
      out.reserve(size);
      out.added(
          new SnappyDecompressor().decompress(block, 0, compressed, out.array(), out.end(), size));
      CRC32 checksum = new CRC32();
      checksum.update(out.array(), out.start(), size);
      if ((int) checksum.getValue() != ByteBuffer.wrap(block).getInt(compressed)) {
        throw new IOException("the checksum is wrong");
      }
    }
  },
  BZIP2 {
    @Override
    void decompress(byte[] block, int length, BlockBuffer out) throws IOException {
      out.addAll(new BZip2CompressorInputStream(new ByteArrayInputStream(block, 0, length), true));
    }
  },
  XZ {
    /** In KiB. The highest preset needs half of this. */
    private static final int MAX_MEMORY = 128 << 10;

    @Override
    void decompress(byte[] block, int length, BlockBuffer out) throws IOException {
      out.addAll(
          new XZInputStream(
              new ByteArrayInputStream(block, 0, length),
              MAX_MEMORY,
              BasicArrayCache.getInstance()));
    }
  },
  ZSTANDARD {
    @Override
    void decompress(byte[] block, int length, BlockBuffer out) throws IOException {
      out.addAll(new ZstdInputStream(new ByteArrayInputStream(block, 0, length)));
    }
  };

  abstract void decompress(byte[] block, int length, BlockBuffer out) throws IOException;

  static BlockCodec named(String name) {
    for (BlockCodec codec : values()) {
      if (codec.name().equalsIgnoreCase(name)) {
        return codec;
      }
    }
    throw new DatumException("the file's codec, " + Excerpt.of(name) + ", is not one of Avro's");
  }
}
