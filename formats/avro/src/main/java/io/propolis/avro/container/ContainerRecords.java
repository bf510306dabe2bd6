package io.propolis.avro.container;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.schema.Schemas;
import java.io.IOException;
import org.apache.avro.Schema;

/**
 * Steps through the records of a container's blocks, and checks that each block holds what it
 * claims.
 */
public final class ContainerRecords {
  private final ContainerReader reader;
  private final BlockBuffer blocks;
  private final DatumInput in;
  private final boolean zeroWidth;
  private long remaining;

  public ContainerRecords(ContainerReader reader, Schema schema, DatumInput in) {
    this.reader = reader;
    this.blocks = new BlockBuffer(in.limits());
    this.in = in;
    this.zeroWidth = Schemas.isZeroWidth(schema);
  }

  /**
   * Leaves the input at a record, which the caller takes before it calls {@link #taken}. Unless it
   * may {@code overwrite} earlier records, false can also mean that there is no more room.
   */
  public boolean next(boolean overwrite) throws IOException {
    while (remaining == 0) {
      if (overwrite) {
        blocks.clear();
      }
      long count = blocks.isFull() ? -1 : reader.nextBlock(blocks);
      if (count < 0) {
        return false;
      }
      in.reset(blocks.array(), blocks.start(), blocks.end());
      if (zeroWidth) {
        in.countEmptyItems(count);
      }
      if (count == 0) {
        in.requireEnd();
      }
      remaining = count;
    }
    return true;
  }

  /** How many records the current block has left. */
  public long remaining() {
    return remaining;
  }

  public void taken(int count) {
    remaining -= count;
    if (remaining == 0) {
      in.requireEnd();
    }
  }

  public long fileOffsetOf(int position) {
    return reader.fileOffsetOf(position - blocks.start());
  }
}
