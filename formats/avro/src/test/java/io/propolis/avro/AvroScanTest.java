package io.propolis.avro;

import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.RandomFilter;
import io.propolis.core.testing.RandomProjection;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;

class AvroScanTest {
  @Property(seed = "14", tries = 1200)
  void filtersAndProjectsWithoutChangingRows(@ForAll long seed) {
    Random random = new Random(seed);
    RandomAvro generator = new RandomAvro(random);
    Schema schema = generator.record(random.nextInt(4));
    MemoryFile file = generator.file(schema, random.nextInt(4), 1 + random.nextInt(15));
    RandomFilter.assertHolds(Avro.table(schema), file, random);
    RandomProjection.assertHolds(Avro.table(schema), file, random);
  }
}
