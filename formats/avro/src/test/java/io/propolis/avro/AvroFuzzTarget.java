package io.propolis.avro;

import io.propolis.avro.container.ContainerHeader;
import io.propolis.avro.table.AvroTable;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * What {@code bin/fuzz avro} runs. An input that starts as a container does is the whole file. Any
 * other is the content of one block, after a byte that chooses the schema, codec and count. The
 * last byte chooses the table and the split.
 */
public final class AvroFuzzTarget {
  private static final Schema SCHEMA =
      Avro.record(
          """
          {'name':'a','type':['null','long','string']},
          {'name':'b','type':{'type':'array','items':['null','r']}},
          {'name':'c','type':{'type':'map','values':{'type':'enum','name':'e','symbols':['x','y']}}},
          {'name':'d','type':{'type':'bytes','logicalType':'decimal','precision':20,'scale':2}},
          {'name':'e','type':{'type':'long','logicalType':'timestamp-micros'}},
          {'name':'f','type':['float','boolean',{'type':'int','logicalType':'date'},{'type':'array','items':'null'}]}
          """);
  private static final Schema FLAT =
      Avro.record(
          """
          {'name':'a','type':['null','int']},
          {'name':'b','type':'string'},
          {'name':'c','type':{'type':'int','logicalType':'date'}},
          {'name':'d','type':['null',{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}]},
          {'name':'e','type':['double','null']},
          {'name':'f','type':'long'}
          """);
  private static final List<AvroTable> TABLES =
      List.of(
          tolerant(
              "a:int,b:array<struct<a:string,e:date>>,c:map<int,string>,d:decimal(9,1),e:timestamp,f:double"),
          tolerant("a:smallint,b:char(4),c:date,d:decimal(9,2),e:float,f:bigint"),
          tolerant("a:string,b:string,c:string,d:string,e:string,f:string"));
  private static final List<String> CODECS =
      List.of("null", "null", "null", "deflate", "snappy", "zstandard", "bzip2", "xz");
  private static final List<byte[]> HEADERS =
      Stream.of(SCHEMA, FLAT)
          .flatMap(
              schema ->
                  CODECS.stream().map(codec -> Avro.container(schema, codec, Map.of(), List.of())))
          .toList();

  private AvroFuzzTarget() {}

  private static AvroTable tolerant(String columns) {
    return Avro.table(
        columns,
        "propolis.invalid",
        "null",
        "propolis.max.record.bytes",
        "1048576",
        "propolis.max.depth",
        "40");
  }

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length < 4) {
      return;
    }
    int choice = input[input.length - 1] & 0xff;
    MemoryFile file = MemoryFile.of(ContainerHeader.startsWithMagic(input) ? input : block(input));
    Outcome.assertSteady(
        TABLES.get(choice % TABLES.size()), file, file.length() * choice / 255, "e");
  }

  private static byte[] block(byte[] input) {
    byte[] header = HEADERS.get(input[0] & 15);
    return Avro.join(
        header,
        Avro.longs((input[0] >> 4) & 7, input.length - 2),
        Arrays.copyOfRange(input, 1, input.length - 1),
        Arrays.copyOfRange(header, header.length - 16, header.length));
  }
}
