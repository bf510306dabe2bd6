package io.propolis.avro;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AvroFuzzCorpusTest {
  @ParameterizedTest
  @MethodSource("io.propolis.core.testing.FuzzCorpus#inputs")
  void givesSteadyRowsOrARefusal(byte[] input) {
    AvroFuzzTarget.fuzzerTestOneInput(input);
  }
}
