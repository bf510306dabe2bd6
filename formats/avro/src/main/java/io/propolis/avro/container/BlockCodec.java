package io.propolis.avro.container;

import io.airlift.compress.snappy.SnappyDecompressor;
import io.propolis.avro.datum.DatumException;
import io.propolis.core.compress.Compression;
import io.propolis.core.text.Excerpt;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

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
      out.addAll(Compression.BZIP2.open(new ByteArrayInputStream(block, 0, length)));
    }
  },
  XZ {
    @Override
    void decompress(byte[] block, int length, BlockBuffer out) throws IOException {
      out.addAll(Compression.XZ.open(new ByteArrayInputStream(block, 0, length)));
    }
  },

  ZSTANDARD {
    @Override
    void decompress(byte[] block, int length, BlockBuffer out) throws IOException {
      out.addAll(Compression.ZSTANDARD.open(new ByteArrayInputStream(block, 0, length)));
    }
  };

  abstract void decompress(byte[] block, int length, BlockBuffer out) throws IOException;

  static BlockCodec named(String name) {
    for (BlockCodec codec : values()) {
      if (codec.name().equalsIgnoreCase(WriteCodecs.specified(name))) {
        return codec;
      }
    }
    throw new DatumException("the file's codec, " + Excerpt.of(name) + ", is not one of Avro's");
  }
}
