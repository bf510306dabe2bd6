package io.propolis.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.scan.TableFormat;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Outcome;
import io.propolis.core.testing.Scans;
import io.propolis.json.frame.GeneralWay;
import io.propolis.json.table.JsonTable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What {@code bin/fuzz json} runs. The first byte chooses the table and the split, and the rest is
 * the file.
 */
public final class JsonFuzzTarget {
  private static final String COLUMNS =
      "a:int,b:string,c:array<struct<a:decimal(9,2),b:map<int,double>>>,d:timestamp,e:map<string,array<boolean>>,f:uniontype<date,binary>,g:char(3),h:struct<a:bigint,b:float>";

  /** So many that are never set that columns are nulled by the batch. */
  private static final String SPARSE =
      IntStream.range(0, 32).mapToObj(i -> ",s" + i + ":int").collect(joining());

  private static final List<JsonTable> TABLES =
      List.of(
          tolerant(COLUMNS, "propolis.malformed", "skip"),
          tolerant(
              COLUMNS + ",rest:map<string,string>,error:string",
              "propolis.unmapped.column",
              "rest",
              "propolis.error.column",
              "error"),
          tolerant(COLUMNS, "propolis.rows", "$.a[*]"),
          tolerant(COLUMNS + SPARSE, "propolis.malformed", "null", "propolis.path.b", "$.c[0].b"));

  private JsonFuzzTarget() {}

  private static JsonTable tolerant(String columns, String... properties) {
    return Json.table(
        columns,
        Stream.concat(
                Stream.of("propolis.invalid", "null", "propolis.max.depth", "40"),
                Stream.of(properties))
            .toArray(String[]::new));
  }

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length == 0) {
      return;
    }
    int choice = input[0] & 0xff;
    JsonTable table = TABLES.get(choice % TABLES.size());
    MemoryFile file = MemoryFile.of(Arrays.copyOfRange(input, 1, input.length));
    TableFormat small = Json.buffered(table, 1 + choice / 8);
    Outcome.assertSteady(small, file, file.length() * choice / 255, "h.a");
    List<String> rows = Outcome.of(() -> Scans.rows(small, file));
    assertThat(rows)
        .as("with short cuts")
        .isEqualTo(Outcome.of(() -> Scans.rowsOneByOne(new GeneralWay(small), file)));
    assertThat(rows)
        .as("with refills")
        .isEqualTo(Outcome.of(() -> Scans.rows(Json.buffered(table, input.length + 64), file)));
  }
}
