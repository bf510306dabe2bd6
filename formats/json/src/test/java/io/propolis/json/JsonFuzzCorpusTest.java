package io.propolis.json;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JsonFuzzCorpusTest {
  @ParameterizedTest
  @MethodSource("io.propolis.core.testing.FuzzCorpus#inputs")
  void givesSteadyRowsOrARefusal(byte[] input) {
    JsonFuzzTarget.fuzzerTestOneInput(input);
  }
}
