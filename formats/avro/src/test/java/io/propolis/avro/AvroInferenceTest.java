package io.propolis.avro;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.avro.infer.AvroInference;
import io.propolis.avro.table.AvroTable;
import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.type.ColumnType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroInferenceTest {
  private static String record(String name, String field) {
    return "{'type':'record','name':'"
        + name
        + "','fields':[{'name':'"
        + field
        + "','type':'int'}]}";
  }

  private static AvroTable inferred(MemoryFile... files) throws IOException {
    ColumnType row =
        AvroInference.of(List.of(files)).ofAllFiles().row().withScalars(ColumnType::nearestInHive);
    return AvroTable.ofColumns(new Table(row, new TableProperties(Map.of()), Engine.PLAIN));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'int' | ['null','long'] | bigint
          ['int','double'] | 'float' | double
          'long' | 'string' | string
          'bytes' | 'string' | binary
          'bytes' | 'long' | struct<as_bytes:binary,as_long:bigint>
          ['long','double'] | 'long' | struct<as_long:bigint,as_double:double>
          'string' | ['long',{'type':'array','items':'int'}] | struct<as_string:string,as_long:bigint,as_array:array<int>>
          {'type':'int','connect.name':'io.debezium.time.Date'} | 'null' | date
          """)
  void mergesTwoFiles(String first, String second, String expected) throws IOException {
    AvroTable table = inferred(Avro.file(Avro.holding(first)), Avro.file(Avro.holding(second)));
    assertThat(table.table().row().child(0).type()).hasToString(expected);
  }

  @Test
  void aBranchKeepsItsFieldInEveryFile() throws IOException {
    MemoryFile alone =
        Avro.file(
            Avro.record("{'name':'u','type':" + record("a.Add", "add") + "}"), "{'u':{'add':1}}");
    MemoryFile union =
        Avro.file(
            Avro.record(
                "{'name':'u','type':['null',"
                    + record("b.Add", "add")
                    + ","
                    + record("a.Add", "add")
                    + ","
                    + record("Del", "add")
                    + "]}"),
            "{'u':{'b.Add':{'add':2}}}",
            "{'u':{'a.Add':{'add':3}}}",
            "{'u':{'Del':{'add':4}}}",
            "{'u':null}");
    AvroTable table = inferred(alone, union);
    assertThat(table.table().row().child(0).type().names())
        .containsExactly("as_a_add", "as_b_add", "as_del");
    assertThat(Scans.rows(table, alone)).hasToString("[[[[1], null, null]]]");
    assertThat(Scans.rows(table, union))
        .hasToString("[[[null, [2], null]], [[[3], null, null]], [[null, null, [4]]], [null]]");
    assertThat(
            Avro.failure(
                Avro.table("u:struct<as_add:struct<add:int>,as_del:struct<add:int>>"), union))
        .contains("b.Add", "no branch");
  }

  @Test
  void aFileOfSeveralRecordTypesHasAColumnForEach() throws IOException {
    MemoryFile both =
        Avro.file(
            Avro.schema("[" + record("Add", "id") + "," + record("Del", "id") + "]"),
            "{'Del':{'id':1}}");
    MemoryFile one = Avro.file(Avro.schema(record("Add", "id")), "{'id':2}", "{'id':3}");
    assertThat(Scans.rows(inferred(both, one), both)).hasToString("[[null, [1]]]");
    assertThat(Scans.rows(inferred(both, one), one)).hasToString("[[[2], null], [[3], null]]");
  }

  @Property(seed = "4", tries = 500)
  void theTableHasNoUnionAndReadsBothFiles(@ForAll long seed) throws IOException {
    RandomAvro generator = new RandomAvro(new Random(seed));
    MemoryFile[] files = {
      generator.file(generator.record(3), 1, 5), generator.file(generator.record(2), 1, 5)
    };
    AvroTable table = inferred(files);
    assertThat(table.table().row().type().toString()).doesNotContain("uniontype", "void");
    for (MemoryFile file : files) {
      assertThat(Scans.rows(table, file)).hasSize(5);
    }
  }
}
