package io.propolis.avro;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

/** Few bytes that stand for many slots. These run in the build's heap of 512 MB. */
class AvroScaleTest {
  private static final String FIELDS =
      IntStream.range(0, 50)
          .mapToObj(i -> "{'name':'f" + i + "','type':'long'}")
          .collect(joining(","));
  private static final Schema NULL_STRUCTS =
      Avro.holding(
          "{'type':'array','items':['null',{'type':'record','name':'s','fields':["
              + FIELDS
              + "]}]}");

  /** One block of records that each hold an array of one repeated byte. */
  private static MemoryFile arrays(Schema schema, int records, int items, int item) {
    byte[] content = new byte[items];
    Arrays.fill(content, (byte) item);
    byte[] block =
        Avro.join(
            Collections.nCopies(records, Avro.join(Avro.longs(items), content, Avro.longs(0)))
                .toArray(byte[][]::new));
    return MemoryFile.of(Avro.forged(schema, "null", records, block.length, block));
  }

  private static void assertEveryRowIs(
      List<Object> items, int rows, Schema schema, MemoryFile file) {
    List<Boolean> alike = new ArrayList<>();
    Scans.eachRow(
        Avro.table(schema), file, file.length(), row -> alike.add(items.equals(row.get(0))));
    assertThat(alike).isEqualTo(Collections.nCopies(rows, true));
  }

  @Test
  void readsALargeBlockOfArrays() {
    Schema schema = Avro.holding("{'type':'array','items':'int'}");
    assertEveryRowIs(
        Collections.nCopies(33_000, 1L), 1024, schema, arrays(schema, 1024, 33_000, 2));
  }

  @Test
  void readsManyNullStructsOfManyFields() {
    assertEveryRowIs(
        Collections.nCopies(1000, null), 1024, NULL_STRUCTS, arrays(NULL_STRUCTS, 1024, 1000, 0));
  }

  @Test
  void refusesOneRecordThatCannotFit() {
    assertThat(Avro.failure(Avro.table(NULL_STRUCTS), arrays(NULL_STRUCTS, 1, 5_000_000, 0)))
        .contains("propolis.max.record.memory");
  }
}
