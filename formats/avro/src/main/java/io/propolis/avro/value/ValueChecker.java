package io.propolis.avro.value;

import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.DatumToJson;
import io.propolis.avro.datum.JsonFlavor;
import io.propolis.avro.schema.WriterClock;
import org.apache.avro.Schema;

/** Checks that bytes are exactly one valid datum of a schema. */
public final class ValueChecker {
  private final DatumToJson printer;

  public ValueChecker(Schema schema) {
    printer = new DatumToJson(schema, JsonFlavor.PLAIN, WriterClock.ISO);
  }

  public void check(DatumInput in) {
    printer.printExactly(in);
    in.requireEnd();
  }
}
