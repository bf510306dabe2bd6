package io.propolis.avro.decode;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.avro.Avro;
import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.resolve.Resolver;
import io.propolis.avro.schema.WriterClock;
import io.propolis.core.scan.Faults;
import io.propolis.core.table.Table;
import io.propolis.core.testing.Tables;
import io.propolis.core.testing.Values;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Short cuts apply only far from a block's end, so there the same bytes meet both routes. */
class ShortCutTest {
  private static final int[] TELLING_BYTES = {0, 1, 2, 2, 3, 4, 14, 16, 'a', 0x80, 0xc3, 0xff};

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'int' | smallint
          'int' | bigint
          'long' | bigint
          'string' | string
          'string' | char(2)
          'double' | float
          'boolean' | boolean
          {'type':'int','logicalType':'date'} | date
          {'type':'bytes','logicalType':'decimal','precision':18,'scale':2} | decimal(9,1)
          {'type':'bytes','logicalType':'decimal','precision':18,'scale':2} | decimal(18,2)
          """)
  void readsAndSkipsAnyBytesAsTheGeneralRouteDoes(String avroType, String columnType) {
    Random random = new Random(3);
    Table table = Tables.of("c:" + columnType);
    for (String form : List.of("%s", "['null',%s]", "[%s,'null']")) {
      Schema schema = Avro.holding(form.formatted(avroType));
      for (Projection projection : List.of(Projection.all(table.row()), Projection.NONE)) {
        Faults faults = new Faults();
        DatumDecoder decoder =
            new DecoderPlanner(
                    table, projection, WriterClock.ISO, faults, new MemoryBudget(table.limits()))
                .of(Resolver.toColumn(schema, null, table.row(), table.keys()));
        int compared = 0;
        for (int round = 0; round < 1500; round++) {
          byte[] bytes = new byte[24];
          for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) TELLING_BYTES[random.nextInt(TELLING_BYTES.length)];
          }
          Reading far = read(decoder, faults, table, bytes, bytes.length);
          Reading near = read(decoder, faults, table, bytes, Long.BYTES);
          if (near != null || (far != null && far.end <= Long.BYTES)) {
            assertThat(far).as(HexFormat.of().formatHex(bytes)).isEqualTo(near);
            compared++;
          }
        }
        assertThat(compared).isGreaterThan(50);
      }
    }
  }

  private record Reading(Object value, int faults, int end) {}

  /** Gives null for damage. */
  private static Reading read(
      DatumDecoder decoder, Faults faults, Table table, byte[] bytes, int limit) {
    ColumnVector row = Vectors.create(table.row().type(), 1);
    Vectors.setNull(row, 0);
    DatumInput in = new DatumInput(table.limits());
    in.reset(bytes, 0, limit);
    faults.clear();
    try {
      decoder.decode(in, row, 0);
    } catch (DatumException e) {
      return null;
    }
    return new Reading(Values.at(table.row().type(), row, 0), faults.size(), in.position());
  }
}
