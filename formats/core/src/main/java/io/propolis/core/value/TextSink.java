package io.propolis.core.value;

import io.propolis.core.text.TextLimit;
import io.propolis.core.text.Utf8;
import io.propolis.core.time.TimeText;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.math.BigDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Takes anything as its text, if that is UTF-8 and not too long. A char drops trailing spaces. */
public final class TextSink extends ValueSink {
  private final int maxCharacters;
  private final boolean padded;
  private final @Nullable TextLimit limit;

  TextSink(ColumnType type, @Nullable TextLimit limit) {
    this.limit = limit;
    maxCharacters = type.kind() == Kind.STRING ? Integer.MAX_VALUE : type.size();
    padded = type.kind() == Kind.CHAR;
  }

  public @Nullable TextLimit limit() {
    return limit;
  }

  /** Valid text of up to this many bytes, within the {@link #limit}, is stored unchanged. */
  public int bytesKeptAsIs() {
    return padded ? 0 : maxCharacters;
  }

  @Override
  public boolean putText(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    int kept = length;
    while (padded && kept > 0 && bytes[offset + kept - 1] == ' ') {
      kept--;
    }
    return (kept <= maxCharacters || Utf8.codePoints(bytes, offset, kept) <= maxCharacters)
        && isWithin(limit, bytes, offset, kept)
        && setBytes(vector, row, bytes, offset, kept);
  }

  @Override
  public boolean putBytes(ColumnVector vector, int row, byte[] bytes, int offset, int length) {
    return Utf8.isValid(bytes, offset, length) && putText(vector, row, bytes, offset, length);
  }

  @Override
  public boolean putBoolean(ColumnVector vector, int row, boolean value) {
    return putText(vector, row, Boolean.toString(value));
  }

  @Override
  public boolean putDecimal(ColumnVector vector, int row, BigDecimal value) {
    return putText(vector, row, value.toPlainString());
  }

  @Override
  public boolean putDate(ColumnVector vector, int row, long isoDay) {
    return putText(vector, row, TimeText.date(isoDay));
  }

  @Override
  public boolean putWallClock(ColumnVector vector, int row, long second, int nano) {
    return putText(vector, row, TimeText.wallClock(second, nano, 'T'));
  }

  @Override
  public boolean putInstant(ColumnVector vector, int row, long second, int nano) {
    return putText(vector, row, TimeText.instant(second, nano));
  }
}
