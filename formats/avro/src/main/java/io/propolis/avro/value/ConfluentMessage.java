package io.propolis.avro.value;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumOutput;
import org.apache.avro.Schema;

/** Confluent's wire format: a zero byte, the schema's id in four bytes, and the datum. */
public final class ConfluentMessage {
  static final int HEADER_BYTES = 5;

  private final DatumOutput withLength = new DatumOutput();

  static boolean marks(byte[] message, int length) {
    return length >= HEADER_BYTES && message[0] == 0;
  }

  public static int schemaId(byte[] message, int length) {
    if (!marks(message, length)) {
      throw new DatumException(
          "the message is not in Confluent's framing, as it "
              + (length < HEADER_BYTES
                  ? "has only " + length + " bytes"
                  : String.format("starts with byte 0x%02x and not with a zero", message[0])));
    }
    return message[1] << 24
        | (message[2] & 0xff) << 16
        | (message[3] & 0xff) << 8
        | (message[4] & 0xff);
  }

  /** Leaves {@code in} at the datum, until the next call. */
  public void open(byte[] message, int length, Schema schema, DatumInput in) {
    in.requireFits(length, "the message");
    if (schema.getType() != Schema.Type.BYTES) {
      in.reset(message, HEADER_BYTES, length);
      return;
    }
    // Unlike Avro's own encoding, bytes at the top have no length.
    withLength.bytes().reset();
    withLength.writeBytes(-1, message, HEADER_BYTES, length - HEADER_BYTES);
    in.reset(withLength.bytes().array(), 0, withLength.bytes().length());
  }
}
