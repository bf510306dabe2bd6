package io.propolis.avro.value;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.Skipper;
import io.propolis.core.text.Words;
import java.util.Locale;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;

/** What a message has in front of its datum. */
public enum Framing {
  BARE,
  /** Two marker bytes, and the schema's fingerprint. */
  SINGLE_OBJECT,
  /** See {@link ConfluentMessage}. */
  CONFLUENT;

  private static final int SINGLE_OBJECT_BYTES = 10;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Finds the datum in the messages of one schema. */
  public static final class Finder {
    private final Schema schema;
    private final Skipper skipper;
    private final long fingerprint;
    private final ConfluentMessage confluent = new ConfluentMessage();

    public Finder(Schema schema) {
      this.schema = schema;
      skipper = new Skipper.Planner().of(schema);
      fingerprint = SchemaNormalization.parsingFingerprint64(schema);
    }

    /**
     * Leaves {@code in} at the datum. Of several framings, exactly one must account for every byte.
     */
    public Framing find(byte[] message, int length, Set<Framing> allowed, DatumInput in) {
      in.requireFits(length, "the message");
      Framing found = null;
      String problem = null;
      for (Framing framing : allowed) {
        if (!framing.marks(message, length)) {
          continue;
        }
        try {
          open(framing, message, length, in);
          skipper.skip(in);
          in.requireEnd();
        } catch (DatumException e) {
          problem = e.problem();
          continue;
        }
        if (found != null) {
          throw new DatumException(
              "the message is valid both as '"
                  + found
                  + "' and as '"
                  + framing
                  + "': name one in a fourth argument");
        }
        found = framing;
      }
      if (found == null) {
        throw new DatumException(
            problem != null ? problem : "the message is not in " + allowed + " framing");
      }
      open(found, message, length, in);
      return found;
    }

    private void open(Framing framing, byte[] message, int length, DatumInput in) {
      if (framing == CONFLUENT) {
        confluent.open(message, length, schema, in);
      } else if (framing == BARE) {
        in.reset(message, 0, length);
      } else if (Words.get(message, 2) == fingerprint) {
        in.reset(message, SINGLE_OBJECT_BYTES, length);
      } else {
        throw new DatumException("the message's fingerprint is that of another schema");
      }
    }
  }

  private boolean marks(byte[] message, int length) {
    return this == SINGLE_OBJECT
        ? length >= SINGLE_OBJECT_BYTES && message[0] == (byte) 0xc3 && message[1] == 1
        : this == BARE || ConfluentMessage.marks(message, length);
  }
}
