package io.propolis.avro.table;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.container.BlockBuffer;
import io.propolis.avro.container.ContainerReader;
import io.propolis.avro.datum.DatumException;
import io.propolis.core.DataException;
import io.propolis.core.io.ByteSource;
import io.propolis.core.table.Limits;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** What a container file says of itself. */
public final class ContainerFacts {
  private final Map<String, String> metadata = new TreeMap<>();
  private final String codec;
  private final String schema;
  private long blocks;
  private long records;

  /** Reads every block, so that the counts are those of a sound file. */
  public ContainerFacts(ByteSource file, Limits limits) throws IOException {
    try (ContainerReader reader =
        requireNonNull(ContainerReader.open(file, 0, Long.MAX_VALUE, limits))) {
      metadata.putAll(reader.header().metadata());
      schema = reader.header().schemaText();
      codec = metadata.getOrDefault("avro.codec", "null");
      metadata.keySet().removeAll(Arrays.asList("avro.schema", "avro.codec"));
      BlockBuffer block = new BlockBuffer(limits);
      for (long count = reader.nextBlock(block); count >= 0; count = reader.nextBlock(block)) {
        blocks++;
        records += count;
        block.clear();
      }
    } catch (DatumException e) {
      throw new DataException(file.name() + ": " + e.problem());
    }
  }

  public String codec() {
    return codec;
  }

  public String schemaText() {
    return schema;
  }

  /** All but the codec and the schema. */
  public Map<String, String> metadata() {
    return metadata;
  }

  public long blocks() {
    return blocks;
  }

  public long records() {
    return records;
  }
}
