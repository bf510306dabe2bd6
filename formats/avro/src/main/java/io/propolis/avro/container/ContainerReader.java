package io.propolis.avro.container;

import io.propolis.avro.datum.DatumException;
import io.propolis.core.compress.Content;
import io.propolis.core.compress.FileKind;
import io.propolis.core.compress.Unsupported;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.Closing;
import io.propolis.core.io.ListedFile;
import io.propolis.core.table.Limits;
import io.propolis.core.text.Buffers;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads the blocks of a container file that belong to a range of bytes: those after a sync marker
 * that starts in the range. Every marker is checked by whoever reads the block before it, so a
 * damaged one cannot make a block vanish between two splits.
 *
 * <p>Faults in the file are thrown as {@link DatumException}.
 */
public final class ContainerReader implements Closeable {
  private final ContainerHeader header;
  private final BlockCodec codec;
  private final Limits limits;
  private final long end;
  private final byte[] marker = new byte[ContainerHeader.SYNC_SIZE];
  private ContainerInput in;
  private byte[] compressed = new byte[0];
  private boolean lost;
  private long blockOffset;
  private long contentOffset;

  private ContainerReader(ContainerInput in, Limits limits, long end) throws IOException {
    this.in = in;
    this.limits = limits;
    this.end = end;
    this.header = ContainerHeader.read(in);
    this.codec = BlockCodec.named(header.codecName());
  }

  /** Reads a whole file from a stream, which it takes over. Gives null for a file of no bytes. */
  public static @Nullable ContainerReader open(InputStream file, Limits limits) throws IOException {
    return open(file, limits, Long.MAX_VALUE);
  }

  /**
   * Gives null if no block can belong to the range. Of a container that is compressed as a whole,
   * all belong to the range that starts at 0.
   */
  public static @Nullable ContainerReader open(
      ByteSource source, long start, long end, Limits limits) throws IOException {
    if (start == end) {
      return null;
    }
    ListedFile file = new ListedFile(source, end);
    Content content = Content.open(file);
    FileKind kind = content.kind();
    if (kind != null && kind != FileKind.AVRO) {
      content.close();
      throw new DatumException("this is not an Avro container file: it is " + kind);
    }
    if (content.isCompressed() && start > 0) {
      content.close();
      file.checkLength();
      return null;
    }
    ContainerReader reader = open(content, limits, content.isCompressed() ? Long.MAX_VALUE : end);
    if (reader == null || start <= reader.header.syncOffset()) {
      return reader;
    }
    reader.close();
    reader.in = new ContainerInput(file.openAt(start), start);
    return Closing.onFailure(reader, reader::findMarker);
  }

  private static @Nullable ContainerReader open(InputStream file, Limits limits, long end)
      throws IOException {
    ContainerInput in = new ContainerInput(file, 0);
    if (Closing.onFailure(in, in::atEnd)) {
      in.close();
      return null;
    }
    return Closing.onFailure(in, () -> new ContainerReader(in, limits, end));
  }

  private ContainerReader findMarker() throws IOException {
    ByteBuffer sync = ByteBuffer.wrap(header.sync());
    long wantedHigh = sync.getLong();
    long wantedLow = sync.getLong();
    long high = 0;
    long low = 0;
    for (long count = 0;
        count < ContainerHeader.SYNC_SIZE || high != wantedHigh || low != wantedLow;
        count++) {
      int next = isPastRange() ? -1 : in.read();
      if (next < 0) {
        lost = true;
        break;
      }
      high = high << 8 | low >>> 56;
      low = low << 8 | next;
    }
    return this;
  }

  /** Whether a marker that ends here starts after the range. */
  private boolean isPastRange() {
    return in.offset() - ContainerHeader.SYNC_SIZE >= end;
  }

  public ContainerHeader header() {
    return header;
  }

  /** Adds the next block to the buffer and gives its number of records, or gives -1 at the end. */
  public long nextBlock(BlockBuffer out) throws IOException {
    if (lost || isPastRange() || in.atEnd()) {
      return -1;
    }
    blockOffset = in.offset();
    long count = in.readLong();
    long size = in.readLong();
    if (count < 0 || size < 0) {
      throw DatumException.damaged("a block claims " + count + " records in " + size + " bytes");
    }
    // Compression makes random bytes a little longer.
    if (size > limits.recordBytes() + limits.recordBytes() / 4 + 1024L) {
      throw out.tooLarge();
    }
    contentOffset = in.offset();
    out.startBlock();
    if (codec == BlockCodec.NULL) {
      out.reserve(size);
      in.readFully(out.array(), out.end(), (int) size);
      out.added((int) size);
      checkMarker();
    } else {
      decompress((int) size, out);
    }
    return count;
  }

  private void decompress(int size, BlockBuffer out) throws IOException {
    if (compressed.length < size || Buffers.isWasteful(compressed.length, size)) {
      compressed = new byte[size + size / 8];
    }
    in.readFully(compressed, 0, size);
    checkMarker();
    try {
      if (size > 0) {
        codec.decompress(compressed, size, out);
      }
    } catch (DatumException e) {
      throw e;
    } catch (Unsupported | org.tukaani.xz.MemoryLimitException e) {
      throw new DatumException(
          "a block cannot be read as " + header.codecName() + " here: " + e.getMessage());
    } catch (IOException | RuntimeException e) {
      throw DatumException.damaged(
          "a block is not valid " + header.codecName() + ": " + e.getMessage());
    }
  }

  private void checkMarker() throws IOException {
    in.readFully(marker, 0, marker.length);
    if (!Arrays.equals(marker, header.sync())) {
      throw DatumException.damaged("the sync marker after a block is wrong");
    }
  }

  /** Where in the file the last block starts. */
  public long blockOffset() {
    return blockOffset;
  }

  /**
   * Where in the file a byte of the last block's content is; for a compressed block, where that
   * starts.
   */
  public long fileOffsetOf(int inBlock) {
    return codec == BlockCodec.NULL ? contentOffset + inBlock : blockOffset;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
