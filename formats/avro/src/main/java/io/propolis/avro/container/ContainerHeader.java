package io.propolis.avro.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.schema.Schemas;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;

/** The head of a container file. */
public final class ContainerHeader {
  static final int SYNC_SIZE = 16;

  private static final byte[] MAGIC = {'O', 'b', 'j', 1};
  private static final int MAX_BYTES = 16 << 20;

  private final Map<String, String> metadata;
  private final byte[] sync;
  private final long size;

  private ContainerHeader(Map<String, String> metadata, byte[] sync, long size) {
    this.metadata = Collections.unmodifiableMap(metadata);
    this.sync = sync;
    this.size = size;
  }

  public static boolean startsWithMagic(byte[] head) {
    return Arrays.equals(MAGIC, Arrays.copyOf(head, MAGIC.length));
  }

  static ContainerHeader read(ContainerInput in) throws IOException {
    if (!startsWithMagic(in.readBytes(MAGIC.length))) {
      throw new DatumException(
          "this is not an Avro container file, which would start with Obj and the byte 1");
    }
    Map<String, String> metadata = new HashMap<>();
    for (long count = in.readLong(); count != 0; count = in.readLong()) {
      if (count < 0) {
        in.readLong();
      }
      for (long i = 0; i < Math.abs(count); i++) {
        metadata.put(readText(in), readText(in));
      }
    }
    if (!metadata.containsKey("avro.schema")) {
      throw DatumException.damaged("the header has no schema");
    }
    return new ContainerHeader(metadata, in.readBytes(SYNC_SIZE), in.offset());
  }

  private static String readText(ContainerInput in) throws IOException {
    long length = in.readLong();
    if (length < 0 || length > MAX_BYTES - in.offset()) {
      throw DatumException.damaged(
          "the header claims " + length + " more bytes, and may have " + MAX_BYTES + " in all");
    }
    return new String(in.readBytes((int) length), UTF_8);
  }

  public Map<String, String> metadata() {
    return metadata;
  }

  public String schemaText() {
    return requireNonNull(metadata.get("avro.schema"));
  }

  public Schema schema() {
    try {
      return Schemas.parse(schemaText());
    } catch (IllegalArgumentException e) {
      throw new DatumException("the file's schema is not valid: " + e.getMessage());
    }
  }

  String codecName() {
    return metadata.getOrDefault("avro.codec", "null");
  }

  byte[] sync() {
    return sync;
  }

  /** Where the header's own sync marker starts. */
  long syncOffset() {
    return size - SYNC_SIZE;
  }
}
