package io.propolis.avro;

import static io.propolis.avro.Avro.failure;
import static io.propolis.avro.Avro.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.avro.encode.AvroRowEncoder;
import io.propolis.avro.schema.Calendar;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.testing.Tables;
import io.propolis.core.time.Zone;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroValuesTest {
  private static final String LIST =
      "{'type':'record','name':'node','fields':[{'name':'n','type':'int'},{'name':'next','type':['null','node']}]}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'long' | 127 | tinyint | 127
          'long' | 128 | tinyint | invalid
          'long' | 5 | decimal(3,2) | 5.00
          'long' | 1 | boolean | true
          'long' | 0 | timestamp | 1970-01-01T00:00
          'int' | 18000 | date | invalid
          'int' | 5 | array<int> | invalid
          'double' | 3.0 | int | 3
          'double' | 3.7 | int | invalid
          'double' | 9.223372036854775807E18 | bigint | invalid
          'double' | 1.005 | decimal(3,2) | 1.01
          'double' | 1e300 | float | invalid
          'float' | 0.1 | string | 0.1
          'boolean' | true | int | invalid
          'string' | '10349' | int | 10349
          'string' | 'plum' | int | invalid
          'string' | '' | array<int> | null
          'string' | ' [1,\\"2\\"]' | array<int> | [1, 2]
          'string' | '{\\"A\\":{\\"k\\":1},\\"z\\":0}' | struct<a:map<string,int>,b:int> | [{k=1}, null]
          'string' | '[1,2' | array<int> | invalid
          'string' | '[1] 2' | array<int> | invalid
          'string' | '7' | array<int> | invalid
          ['null','bytes'] | {'bytes':'\\u00ef\\u00bb\\u00bf{\\"k\\":1}'} | map<string,int> | {k=1}
          'string' | 'abcd' | varchar(3) | invalid
          'bytes' | 'abc' | string | abc
          'bytes' | '\\u00ff' | string | invalid
          {'type':'bytes','logicalType':'decimal','precision':4,'scale':2} | '\\u00ff\\u0085' | string | -1.23
          {'type':'bytes','logicalType':'decimal','precision':4,'scale':2} | '\\u00ff\\u0085' | decimal(2,1) | -1.2
          {'type':'bytes','logicalType':'decimal','precision':4,'scale':2} | '\\u00ff\\u0085' | binary | ff85
          {'type':'bytes','logicalType':'decimal','precision':4,'scale':2} | '' | double | invalid
          {'type':'bytes','logicalType':'decimal','precision':1,'scale':2} | '\\u0001' | decimal(4,2) | invalid
          {'type':'bytes','logicalType':'big-decimal'} | '\\u0002\\u007b\\u0004' | string | 1.23
          {'type':'int','logicalType':'date'} | 1 | timestamp | 1970-01-02T00:00
          {'type':'int','logicalType':'date'} | 3000000 | date | invalid
          {'type':'int','logicalType':'time-millis'} | 86400000 | string | invalid
          {'type':'int','logicalType':'time-millis'} | 0 | timestamp | invalid
          {'type':'long','logicalType':'timestamp-micros'} | -1 | bigint | -1
          {'type':'long','logicalType':'timestamp-micros'} | -1 | string | 1969-12-31T23:59:59.999999Z
          {'type':'long','logicalType':'timestamp-micros'} | 1 | date | invalid
          {'type':'long','logicalType':'timestamp-millis'} | 9223372036854775807 | timestamp | invalid
          {'type':'long','logicalType':'local-timestamp-nanos'} | 1 | string | 1970-01-01T00:00:00.000000001
          ['null','int','string'] | {'string':'12'} | bigint | 12
          ['null','int','string'] | {'int':12} | string | 12
          ['null','int','string'] | {'string':'x'} | int | invalid
          ['null','int','string'] | {'int':12} | uniontype<string,bigint> | 1=12
          ['string',{'type':'enum','name':'e','symbols':['A']}] | {'e':'A'} | uniontype<string,string> | 1=A
          'int' | 12 | uniontype<string,double> | 1=12.0
          {'type':'map','values':'int'} | {'1':1,'01':1} | map<int,int> | {1=1}
          {'type':'map','values':'int'} | {'x':1} | map<int,int> | invalid
          {'type':'map','values':'bytes'} | {'x':'ab'} | string | {"x":"YWI="}
          {'type':'array','items':'int'} | [1] | int | invalid
          """)
  void goesIntoAnyColumnThatItFits(String type, String json, String column, String expected) {
    Schema schema = Avro.record("{'name':'c','type':" + type + "},{'name':'d','type':'int'}");
    String record = "{'c':" + json + ",'d':7}";
    MemoryFile file = Avro.file(schema, record, record);
    String columns = "c:" + column + ",d:int";
    if (expected.equals("invalid")) {
      assertThat(failure(Avro.table(columns), file))
          .matches("data, byte \\d+: column c: .* set 'propolis.invalid'='null'");
      assertThat(read(Avro.table(columns, "propolis.invalid", "null"), file))
          .isEqualTo("[null, 7] [null, 7]");
      assertThat(Scans.select(Avro.table(columns), file, "d"))
          .hasToString("[[null, 7], [null, 7]]");
    } else {
      assertThat(read(Avro.table(columns), file))
          .isEqualTo("[" + expected + ", 7] [" + expected + ", 7]");
    }
  }

  @Test
  void namesTheOffsetOfTheValue() {
    MemoryFile file = Avro.file(Avro.holding("'string'"), "{'c':'1'}", "{'c':'plum'}");
    assertThat(failure(Avro.table("c:int"), file))
        .startsWith(
            "data, byte " + (file.length() - 16 - 5) + ": column c: \"plum\" does not fit int");
    assertThat(read(Avro.table("c:int,e:string", "propolis.error.column", "e"), file))
        .isEqualTo(
            "[1, null] [null, column c: \"plum\" does not fit int; record: {\"c\":\"plum\"}]");
  }

  @Test
  void matchesFieldsInAnyCaseButExactlyFirst() {
    MemoryFile file =
        Avro.file(
            Avro.record(
                "{'name':'rev','type':'int'},{'name':'Rev','type':'int'},{'name':'ShelfID','type':'int'}"),
            "{'rev':1,'Rev':2,'ShelfID':3}");
    assertThat(read(Avro.table("shelfid:int,absent:int,rev:int"), file)).isEqualTo("[3, null, 1]");
    assertThat(read(Avro.table("shelfid:int", "case.insensitive", "false"), file))
        .isEqualTo("[null]");
  }

  @Test
  void readsAndWritesARecordInsideItselfAsJson() throws IOException {
    Schema schema = Avro.schema(LIST);
    String json = "{'n':1,'next':{'node':{'n':2,'next':{'node':{'n':3,'next':null}}}}}";
    AvroTable table = Avro.table(schema);
    assertThat(table.table().row().type()).hasToString("struct<n:int,next:string>");
    assertThat(read(table, Avro.file(schema, json)))
        .isEqualTo("[1, {\"n\":2,\"next\":{\"n\":3,\"next\":null}}]");
    assertThat(
            Scans.rewrite(
                table,
                Avro.file(schema, json),
                new AvroRowEncoder(table.table(), schema, WriterClock.ISO)))
        .containsExactly(Avro.longs(1, 1, 2, 1, 3, 0));
  }

  @Test
  void opensSchemasWithInvalidDefaults() {
    MemoryFile file = Avro.file(Avro.holding("'int'"), "{'c':1}");
    assertThat(
            read(
                Avro.table(
                    Avro.record(
                        "{'name':'c','type':'int','default':'x'},{'name':'a','type':'string','default':null},{'name':'b','type':['null','string'],'default':'second'},{'name':'d','type':'int','default':'5'}")),
                file))
        .isEqualTo("[1, null, second, 5]");
    assertThat(failure(Avro.table(Avro.record("{'name':'a','type':'int','default':'plum'}")), file))
        .contains("column a: the default \"plum\" does not fit int");
  }

  @Test
  void takesTheTablesLogicalTypeWhereTheFileHasNone() {
    assertThat(
            read(
                Avro.table(Avro.holding("{'type':'int','logicalType':'date'}")),
                Avro.file(Avro.holding("'int'"), "{'c':1}")))
        .isEqualTo("[1970-01-02]");
  }

  @Test
  void readsValuesThatAreNotRecordsIntoOneColumn() {
    MemoryFile file = Avro.file(Avro.schema("'long'"), "5", "6");
    assertThat(read(Avro.table("any:int"), file)).isEqualTo("[5] [6]");
    assertThat(failure(Avro.table("a:int,b:int"), file)).contains("needs a table of one column");
  }

  /**
   * The numbers are what each writer stores for 1500-06-01 12:00:00 and 2021-01-01 12:00:00 in Los
   * Angeles.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          | -171503 | -14817787200000
          writer.time.zone=America/Los_Angeles | -171513 | -14818651622000
          writer.time.zone=America/Los_Angeles,writer.proleptic=false,writer.zone.conversion.legacy=false | -171503 | -14817787622000
          writer.time.zone=America/Los_Angeles,writer.proleptic=true,writer.zone.conversion.legacy=true | -171513 | -14818651200000
          org.apache.spark.version=3.5.1 | -171513 | -14818651622000
          org.apache.spark.version=2.4.8 | -171503 | -14817787200000
          org.apache.spark.version=3.5.1,org.apache.spark.legacyDateTime=,org.apache.spark.timeZone=America/Los_Angeles | -171503 | -14817787200000
          """)
  void showsTimeAsItsWriterSawIt(String keys, int oldDay, long oldMillis) {
    Map<String, String> metadata =
        keys == null
            ? Map.of()
            : Arrays.stream(keys.split(",", -1))
                .map(key -> key.split("=", -1))
                .collect(Collectors.toMap(key -> key[0], key -> key[1]));
    Schema schema =
        Avro.record(
            "{'name':'d','type':{'type':'int','logicalType':'date'}},{'name':'t','type':{'type':'long','logicalType':'timestamp-millis'}}");
    byte[] bytes =
        Avro.container(
            schema,
            "null",
            metadata,
            List.of(
                List.of(
                    Avro.datum(schema, "{'d':" + oldDay + ",'t':" + oldMillis + "}"),
                    Avro.datum(schema, "{'d':18628,'t':1609531200000}"))));
    Zone readersZone =
        new Zone(
            ZoneId.of(
                keys != null && keys.contains("Los_Angeles")
                    ? "Asia/Tokyo"
                    : "America/Los_Angeles"));
    AvroTable table =
        new AvroTable(
            Tables.of("d:date,t:timestamp"),
            null,
            WriterClock.of(readersZone, Calendar.HYBRID, true));
    assertThat(read(table, MemoryFile.of(bytes)))
        .isEqualTo("[1500-06-01, 1500-06-01T12:00] [2021-01-01, 2021-01-01T12:00]");
  }
}
