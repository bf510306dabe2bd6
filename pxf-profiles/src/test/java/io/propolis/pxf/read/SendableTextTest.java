package io.propolis.pxf.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.Arrays;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.junit.jupiter.api.Test;

class SendableTextTest {
  @Test
  void findsANulAtAnyPlaceInTheTextAndNoneAroundIt() {
    Predicate<ColumnVector> sendable = SendableText.check(ColumnType.of(Kind.STRING), UTF_8);
    BytesColumnVector text = new BytesColumnVector(1);
    for (int nul = 0; nul < 32; nul++) {
      byte[] bytes = new byte[32];
      Arrays.fill(bytes, (byte) 1);
      bytes[nul] = 0;
      for (int end = 2; end <= bytes.length; end++) {
        text.setRef(0, bytes, 2, end - 2);
        assertThat(sendable.test(text)).isEqualTo(nul < 2 || nul >= end);
      }
    }
  }
}
