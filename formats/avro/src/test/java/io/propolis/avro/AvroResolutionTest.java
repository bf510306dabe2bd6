package io.propolis.avro;

import static io.propolis.avro.Avro.failure;
import static io.propolis.avro.Avro.file;
import static io.propolis.avro.Avro.holding;
import static io.propolis.avro.Avro.read;
import static io.propolis.avro.Avro.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.avro.schema.SchemaTypes;
import io.propolis.avro.table.AvroTable;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which part of a file's schema each column, field and branch takes. */
class AvroResolutionTest {
  private static String event(String name, String field) {
    return "{'type':'record','name':'%s','fields':[{'name':'%s','type':['null','int'],'default':null}]}"
        .formatted(name, field);
  }

  private static final MemoryFile EVENTS =
      file(
          holding("[" + event("v1.Event", "x") + "," + event("v2.Event", "y") + "]"),
          "{'c':{'v1.Event':{'x':{'int':1}}}}",
          "{'c':{'v2.Event':{'y':{'int':2}}}}");

  @Test
  void findsABranchByFullNameThenAliasThenAShortNameThatIsNotInDoubt() {
    String one = event("v1.Event", "x");
    assertThat(read(table(holding("[" + event("v2.Event", "y") + "," + one + "]")), EVENTS))
        .isEqualTo("[1=[1]] [0=[2]]");
    assertThat(read(table(holding("[" + event("v3.Event", "y") + "," + one + "]")), EVENTS))
        .isEqualTo("[1=[1]] [0=[2]]");
    assertThat(
            read(
                table(
                    holding(
                        "["
                            + event("Other", "y")
                                .replace("'fields'", "'aliases':['v2.Event'],'fields'")
                            + ","
                            + one
                            + "]")),
                EVENTS))
        .isEqualTo("[1=[1]] [0=[2]]");
    assertThat(read(table("c:uniontype<struct<y:bigint>,struct<x:bigint>>"), EVENTS))
        .isEqualTo("[1=[1]] [0=[2]]");
  }

  @Test
  void neverPutsARecordIntoAnothersBranch() {
    String one = event("v1.Event", "x");
    for (AvroTable table :
        List.of(
            table(holding("[" + one + "," + event("Other", "y") + "]")),
            table(holding("['null'," + one + "]")),
            table("c:uniontype<struct<x:int>,struct<z:int>>"))) {
      assertThat(failure(table, EVENTS)).contains("v2.Event, for which the table has no branch");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ['float','double'] | 1.5 | 0=1.5
          ['int','string'] | '7' | 1=7
          ['string','int'] | 7 | 1=7
          ['int','double'] | 1.0 | 1=1.0
          ['null','boolean','long'] | '7' | 1=7
          """)
  void takesAUnionsDefaultInTheFirstBranchThatItMatches(
      String type, String value, String expected) {
    assertThat(
            read(
                table(Avro.record("{'name':'u','type':" + type + ",'default':" + value + "}")),
                file(holding("'int'"), "{'c':1}")))
        .isEqualTo("[" + expected + "]");
  }

  @Test
  void findsAFieldThatTheSchemaRequiresInvalidWhereTheFileLacksIt() {
    MemoryFile file =
        file(holding("'int'"), Collections.nCopies(50, "{'c':1}").toArray(String[]::new));
    AvroTable table =
        table(
            Avro.record(
                "{'name':'c','type':'int'},{'name':'may','type':['null','int']},{'name':'must','type':'int'}"));
    assertThat(failure(table, file)).contains("column must: the field must is not in the file");
    assertThat(Scans.select(table, file, "c", "may"))
        .hasSize(50)
        .containsOnly(Arrays.asList(1L, null, null));
    assertThat(
            failure(
                table(
                    holding(
                        "{'type':'array','items':"
                            + event("e", "x").replace("['null','int'],'default':null", "'int'")
                            + "}")),
                file(
                    holding("{'type':'array','items':" + event("e", "y") + "}"),
                    "{'c':[{'y':null}]}")))
        .contains("column c[].x");
  }

  @Test
  void followsMappingsAtAnyDepth() {
    Schema schema =
        Avro.record(
            "{'name':'unit"
                + " price','type':'int'},{'name':'price','type':'int'},{'name':'s','type':{'type':'record','name':'s','fields':[{'name':'Unit"
                + " Price','type':'int'}]}}");
    MemoryFile file = file(schema, "{'unit price':1,'price':2,'s':{'Unit Price':3}}");
    assertThat(
            read(
                table(
                    "price:int,again:string,s:struct<price:int>",
                    "mapping.price",
                    "unit price",
                    "mapping.again",
                    "unit price"),
                file))
        .isEqualTo("[1, 1, [3]]");
    assertThat(
            read(
                table("c:int,d:int", "mapping.d", "c"),
                file(holding("'int'"), Collections.nCopies(30, "{'c':1}").toArray(String[]::new))))
        .isEqualTo("[1, 1] ".repeat(30).trim());
  }

  @Test
  void readsPairsAsAMap() {
    Schema schema =
        holding(
            "{'type':'array','items':['null',{'type':'record','name':'p','fields':[{'name':'value','type':['null','string']},{'name':'key','type':['null','long']}]}]}");
    String pair = "{'p':{'value':{'string':'%s'},'key':{'long':%d}}}";
    MemoryFile sound =
        file(
            schema,
            "{'c':["
                + pair.formatted("a", 1)
                + ","
                + pair.formatted("b", 2)
                + ","
                + pair.formatted("c", 1)
                + "]}",
            "{'c':[]}");
    assertThat(read(table("c:map<int,string>"), sound)).isEqualTo("[{2=b, 1=c}] [{}]");
    assertThat(
            read(
                table("c:map<int,string>", "propolis.invalid", "null"),
                file(schema, "{'c':[null]}", "{'c':[{'p':{'value':null,'key':null}}]}")))
        .isEqualTo("[null] [null]");
    assertThat(
            failure(
                table("c:map<timestamp,string>", "propolis.invalid", "null"),
                file(schema, "{'c':[" + pair.formatted("a", 1600000000) + "]}")))
        .contains("no unit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "'name':'',", "'name':null,"})
  void namesRecordsThatHaveNoName(String name) {
    String record = "{'type':'record'," + name + "'fields':[{'name':'c','type':%s}]}";
    assertThat(
            SchemaTypes.of(
                Avro.schema(
                    record.formatted(
                        "['null',{'type':'array','items':" + record.formatted("'int'") + "}]"))))
        .hasToString("struct<c:array<struct<c:int>>>");
  }

  @Test
  void readsAContainerThatIsCompressedAsAWholeAndFailsOnOneThatIsShorterThanItsSplit()
      throws IOException {
    byte[] container =
        Avro.container(
            holding("'int'"),
            "null",
            Map.of(),
            List.of(List.of(Avro.datum(holding("'int'"), "{'c':1}"))));
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(container);
    }
    for (MemoryFile file : List.of(MemoryFile.of(container), MemoryFile.of(packed.toByteArray()))) {
      Scans.assertAnySplitGives(table("c:int"), file, List.of(List.of(1L)));
      for (int start : new int[] {0, file.length() - 1, file.length() + 1}) {
        assertThatThrownBy(() -> Scans.rows(table("c:int"), file, start, file.length() + 50))
            .hasMessageContaining("the file is shorter than");
      }
    }
  }
}
