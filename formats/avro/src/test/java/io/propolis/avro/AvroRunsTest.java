package io.propolis.avro;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.core.DataException;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.table.Table;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.testing.Tables;
import io.propolis.core.testing.Values;
import io.propolis.core.time.HostClock;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.Vectors;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.junit.jupiter.api.Test;

/** Large batches of flat records are decoded in runs, and batches of one row never are. */
class AvroRunsTest {
  private static final String DECIMAL =
      "{'type':'bytes','logicalType':'decimal','precision':20,'scale':2}";
  private static final String DATE = "{'type':'int','logicalType':'date'}";

  /** The first value fits every column, and the others lie at the edges of some. */
  private record Field(String type, List<String> columns, List<?> values) {}

  private static final List<Field> FIELDS =
      List.of(
          new Field(
              "'int'",
              List.of("tinyint", "int", "bigint", "string"),
              List.of(7, 127, 128, -128, -129, Integer.MAX_VALUE, Integer.MIN_VALUE)),
          new Field(
              "'long'",
              List.of("int", "bigint"),
              List.of(
                  -7L, 1L << 31, -1L << 31, (1L << 55) - 1, 1L << 55, 1L << 62, Long.MIN_VALUE)),
          new Field(
              "'string'",
              List.of("string", "varchar(2)", "char(2)", "int"),
              List.of(
                  "1", "", "2 ", "éé", "abc", "x".repeat(63), "é".repeat(32), "y".repeat(9000))),
          new Field(
              "'double'", List.of("double", "float"), List.of(0.5, 0.1, -0.0, 1e300, Double.NaN)),
          new Field("'float'", List.of("double"), List.of(0.5f, 0.1f)),
          new Field("'boolean'", List.of("boolean"), List.of(true, false)),
          new Field(
              DATE,
              List.of("date", "int"),
              List.of(
                  18_000, -141_427, -141_428, -141_430, -719_162, -719_165, 2_932_896, 2_932_897)),
          new Field(
              DECIMAL,
              List.of("decimal(5,2)", "decimal(9,1)", "decimal(30,4)"),
              LongStream.of(155, -1, 99_999, 100_000, (1L << 55) - 1, 1L << 55, Long.MIN_VALUE)
                  .mapToObj(AvroRunsTest::unscaled)
                  .toList()));

  private static ByteBuffer unscaled(long value) {
    return ByteBuffer.wrap(BigInteger.valueOf(value).toByteArray());
  }

  @Test
  void fillsTheRestOfABatchInOneCall() throws IOException {
    Schema schema =
        Avro.record(
            "{'name':'s','type':['null','string']},{'name':'skipped','type':'long'},{'name':'d','type':%s},{'name':'day','type':%s}"
                .formatted(DECIMAL, DATE));
    List<Object> records =
        IntStream.range(0, 400)
            .mapToObj(
                i ->
                    (Object)
                        record(
                            schema,
                            Arrays.asList(i % 3 == 0 ? null : "é" + i, 1L << i, unscaled(-i), i)))
            .toList();
    MemoryFile file = MemoryFile.of(Avro.container(schema, "null", Map.of(), List.of(records)));
    AvroTable table = Avro.table("s:string,d:decimal(9,2),day:date,absent:int");
    Column row = table.table().row();
    ColumnVector[] columns = Vectors.createCompactChildren(row.type(), 300);
    try (RecordCursor cursor = table.open(file, 0, file.length())) {
      cursor.plan(Projection.all(row)).use();
      assertThat(cursor.next(columns, 0)).isTrue();
      assertThat(cursor.nextRun(columns, 1, 300)).isEqualTo(300);
    }
    for (int i = 0; i < 300; i++) {
      assertThat(Values.row(row.type(), columns, i))
          .containsExactly(
              i % 3 == 0 ? null : "é" + i,
              BigDecimal.valueOf(-i, 2),
              LocalDate.ofEpochDay(i),
              null);
    }
  }

  @Property(seed = "8", tries = 600)
  void givesTheSameRowsAndFaultsAsSingleRecordsDo(@ForAll long seed) {
    Random random = new Random(seed);
    List<Field> fields =
        Stream.generate(() -> pick(FIELDS, random)).limit(1 + random.nextInt(5)).toList();
    Schema schema =
        Avro.record(
            IntStream.range(0, fields.size())
                .mapToObj(
                    i ->
                        "{'name':'f%d','type':%s}"
                            .formatted(
                                i,
                                pick(List.of("%s", "['null',%s]", "[%s,'null']"), random)
                                    .formatted(fields.get(i).type)))
                .collect(joining(",")));
    int rarity = pick(List.of(1, 10, 200), random);
    List<List<Object>> blocks =
        Stream.generate(
                () ->
                    Stream.generate(() -> (Object) randomRecord(schema, fields, rarity, random))
                        .limit(random.nextInt(300))
                        .toList())
            .limit(2)
            .toList();
    byte[] bytes = Avro.container(schema, "null", Map.of(), blocks);
    boolean damaged = random.nextInt(3) == 0;
    if (damaged) {
      bytes[bytes.length - 1 - random.nextInt(bytes.length / 2)] ^= (byte) (1 << random.nextInt(8));
    }
    Table table =
        Tables.of(
            pick(List.of(HostClock.WALL_CLOCK, HostClock.ofInstants(Zone.UTC, 1)), random),
            IntStream.range(0, fields.size())
                .mapToObj(i -> "f" + i + ":" + pick(fields.get(i).columns, random))
                .collect(joining(",")),
            "propolis.invalid",
            damaged || random.nextInt(4) > 0 ? "null" : "fail");
    Projection projection = Projection.NONE;
    for (Column column : table.row().children()) {
      projection = random.nextInt(4) > 0 ? projection.withAll(column) : projection;
    }
    AvroTable avro =
        new AvroTable(
            table,
            null,
            WriterClock.of(Zone.UTC, List.of(Calendar.values()).get(random.nextInt(3)), false));
    MemoryFile file = MemoryFile.of(bytes);
    assertThat(read(avro, file, projection, 200)).isEqualTo(read(avro, file, projection, 1));
  }

  /** The faults and then the rows, or the error alone. */
  private static List<String> read(
      AvroTable table, MemoryFile file, Projection projection, int batchSize) {
    List<String> faults = new ArrayList<>();
    List<String> rows = new ArrayList<>();
    try {
      Scans.scan(
          table,
          file,
          0,
          file.length(),
          projection,
          batchSize,
          (outcome, fault, cursor) -> faults.add(cursor.locate(fault.position()) + fault.reason()),
          row -> rows.add(row.toString()));
    } catch (DataException e) {
      return List.of(e.getMessage());
    }
    faults.addAll(rows);
    return faults;
  }

  private static GenericRecord randomRecord(
      Schema schema, List<Field> fields, int rarity, Random random) {
    List<Object> values = new ArrayList<>();
    for (Schema.Field field : schema.getFields()) {
      List<?> choices = fields.get(field.pos()).values;
      values.add(
          field.schema().isUnion() && random.nextInt(2 * rarity) == 0
              ? null
              : random.nextInt(rarity) == 0 ? pick(choices, random) : choices.get(0));
    }
    return record(schema, values);
  }

  private static GenericRecord record(Schema schema, List<?> values) {
    GenericRecord record = new GenericData.Record(schema);
    IntStream.range(0, values.size()).forEach(i -> record.put(i, values.get(i)));
    return record;
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
