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
  BARE(0),
  /** Two marker bytes, and the schema's fingerprint. */
  SINGLE_OBJECT(10),
  /** A zero byte, and the schema's id in a registry. */
  CONFLUENT(5);

  private final int length;

  Framing(int length) {
    this.length = length;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Finds the datum in the messages of one schema. */
  public static final class Finder {
    private final Skipper skipper;
    private final long fingerprint;

    public Finder(Schema schema) {
      skipper = new Skipper.Planner().of(schema);
      fingerprint = SchemaNormalization.parsingFingerprint64(schema);
    }

    /**
     * Leaves {@code in} at the datum. Of several framings, exactly one must account for every byte.
     */
    public void find(byte[] message, int length, Set<Framing> allowed, DatumInput in) {
      if (length > in.limits().recordBytes()) {
        throw new DatumException(in.limits().tooLarge("the message"));
      }
      Framing found = null;
      String problem = "the message is not in " + allowed + " framing";
      for (Framing framing : allowed) {
        if (!framing.marks(message, length)) {
          continue;
        }
        try {
          check(framing, message, length, in);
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
        throw new DatumException(problem);
      }
      in.reset(message, found.length, length);
    }

    private void check(Framing framing, byte[] message, int length, DatumInput in) {
      if (framing == SINGLE_OBJECT && Words.get(message, 2) != fingerprint) {
        throw new DatumException("the message's fingerprint is that of another schema");
      }
      in.reset(message, framing.length, length);
      skipper.skip(in);
      in.requireEnd();
    }
  }

  private boolean marks(byte[] message, int messageLength) {
    return messageLength >= length
        && (this == BARE
            || (this == CONFLUENT
                ? message[0] == 0
                : message[0] == (byte) 0xc3 && message[1] == 1));
  }
}
