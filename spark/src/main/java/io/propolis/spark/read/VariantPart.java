package io.propolis.spark.read;

import io.propolis.core.vector.Vectors;
import io.propolis.spark.drift.Variants;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.types.DataTypes;

/**
 * One of the two binary children that Spark takes a VARIANT from, made from JSON when it is asked
 * for.
 */
final class VariantPart extends ConstantColumnVector {
  private static final int VALUE = 0;
  private static final int METADATA = 1;

  /** Spark asks for a row's value and then for its metadata, so one parse serves both. */
  private static final class Parser {
    final ColumnVector json;
    byte[][] parts = new byte[0][];
    int row = -1;

    Parser(ColumnVector json) {
      this.json = json;
    }
  }

  private final Parser parser;
  private final int part;

  private VariantPart(Parser parser, int part) {
    super(0, DataTypes.BinaryType);
    this.parser = parser;
    this.part = part;
  }

  static org.apache.spark.sql.vectorized.ColumnVector[] of(ColumnVector json) {
    Parser parser = new Parser(json);
    return new VariantPart[] {new VariantPart(parser, VALUE), new VariantPart(parser, METADATA)};
  }

  @Override
  public byte[] getBinary(int row) {
    if (part == VALUE || row != parser.row) {
      parser.parts = Variants.parse(Vectors.stringAt(parser.json, row));
    }
    parser.row = part == VALUE ? row : -1;
    return parser.parts[part];
  }
}
