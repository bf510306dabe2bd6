package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Faults;
import io.propolis.core.table.Table;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import io.propolis.json.option.JsonOptions;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Reads the JSON in another format's text into a struct, array or map, as that in a JSON string.
 */
public final class SpelledDecoder {
  private final JsonDecoder decoder;
  private final JsonScanner scanner;
  private final MemoryBudget memory;

  public SpelledDecoder(
      Table table, Column column, Projection projection, Faults faults, MemoryBudget memory) {
    this.decoder =
        new DecoderPlanner(new JsonOptions(table), projection, faults, memory).plan(column);
    this.scanner = new JsonScanner(table.limits());
    this.memory = memory;
  }

  /**
   * Gives false if the text spells no array or object. Faults inside it are noted at {@code place}.
   */
  public boolean decode(
      byte[] text, int offset, int length, int place, ColumnVector vector, int row) {
    if (length == 0) {
      Vectors.setNull(vector, row);
      return true;
    }
    JsonScanner spelled = scanner.spelledBy(text, offset, length, place);
    if (spelled == null) {
      return false;
    }
    memory.hold(length);
    decoder.decode(spelled, vector, row);
    return true;
  }
}
