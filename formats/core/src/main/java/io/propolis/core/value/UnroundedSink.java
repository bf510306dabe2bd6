package io.propolis.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.math.BigDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Refuses the numbers that another sink would round, so that an audit can count and place them. */
final class UnroundedSink extends ValueSink {
  private final ValueSink inner;
  private final ColumnType type;
  private final NumberText number = new NumberText();

  private UnroundedSink(ValueSink inner, ColumnType type) {
    this.inner = inner;
    this.type = type;
  }

  /** Gives the sink itself for a type that never rounds. */
  static ValueSink around(ValueSink sink, ColumnType type) {
    Kind kind = type.kind();
    boolean rounds =
        kind.isNumber() && !kind.isInteger() && (kind != Kind.NUMERIC || type.size() > 0);
    return rounds ? new UnroundedSink(sink, type) : sink;
  }

  @Override
  public boolean putText(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    if (!inner.putText(vector, row, bytes, offset, length)) {
      return false;
    }
    byte[] bare = new String(bytes, offset, length, UTF_8).trim().getBytes(UTF_8);
    return !number.parse(bare, 0, bare.length)
        || (number.isCompact()
            ? keeps(number.unscaled(), number.scale())
            : keeps(number.toBigDecimal()))
        || rounded();
  }

  @Override
  public boolean putDecimal(ColumnVector vector, int row, long unscaled, int scale) {
    return inner.putDecimal(vector, row, unscaled, scale) && (keeps(unscaled, scale) || rounded());
  }

  @Override
  public boolean putDecimal(ColumnVector vector, int row, BigDecimal value) {
    return inner.putDecimal(vector, row, value) && (keeps(value) || rounded());
  }

  @Override
  public boolean putDouble(ColumnVector vector, int row, double value) {
    boolean exact =
        type.kind() == Kind.DOUBLE || (type.kind() == Kind.FLOAT && (float) value == value);
    return exact ? inner.putDouble(vector, row, value) : super.putDouble(vector, row, value);
  }

  private boolean keeps(long unscaled, int scale) {
    return type.kind() == Kind.DOUBLE
        ? FloatDigits.keptByDouble(unscaled, scale)
        : (type.kind() != Kind.FLOAT && scale <= type.scale())
            || keeps(BigDecimal.valueOf(unscaled, scale));
  }

  private boolean keeps(BigDecimal value) {
    return type.kind() == Kind.DOUBLE
        ? FloatDigits.keptByDouble(value)
        : type.kind() == Kind.FLOAT
            ? FloatDigits.keptByFloat(value)
            : value.stripTrailingZeros().scale() <= type.scale();
  }

  private boolean rounded() {
    return refuse(Refusal.ofRounding(type));
  }
}
