package io.propolis.json.decode;

import io.propolis.core.json.JsonScanner;
import io.propolis.core.scan.Faults;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import io.propolis.json.option.JsonOptions;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Takes for a row whatever a struct would take: a record, null, or a string that spells a record.
 */
final class RowCellDecoder implements CellDecoder {
  private final RecordDecoder records;
  private final Column struct;
  private final Faults faults;

  RowCellDecoder(JsonOptions options, Projection projection, Faults faults, MemoryBudget memory) {
    this.records = new RecordDecoder(options, projection, faults, memory);
    this.struct = options.table().row();
    this.faults = faults;
  }

  @Override
  public boolean decode(JsonScanner in, ColumnVector[] columns, int row) {
    byte first = in.peek();
    if (first == '{' || first == '[' || first == 'n') {
      return records.decode(in, columns, row);
    }
    int start = in.position();
    if (first == '"') {
      in.scanString();
      JsonScanner spelled = in.embedded();
      if (spelled != null) {
        return records.decode(spelled, columns, row);
      }
    } else {
      in.skipValue();
    }
    if (first != '"' || in.textLength() > 0) {
      faults.invalid(struct, start, in.excerptFrom(start));
    }
    Vectors.setNull(columns, row);
    return false;
  }
}
