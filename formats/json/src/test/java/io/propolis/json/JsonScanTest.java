package io.propolis.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.core.DataException;
import io.propolis.core.filter.Filter;
import io.propolis.core.filter.Filter.Operator;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.scan.TableFormat;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.RandomFilter;
import io.propolis.core.testing.RandomProjection;
import io.propolis.core.testing.Scans;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.json.table.JsonTable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a scan does with a projection and a filter. */
class JsonScanTest {
  @Property(seed = "13", tries = 1500)
  void filtersAndProjectsWithoutChangingRows(@ForAll long seed) {
    Random random = new Random(seed);
    RandomJson generator = new RandomJson(random, false);
    JsonTable table = Json.table(generator.fields(3));
    MemoryFile file = generator.lines(table.table().row().type(), random.nextInt(40));
    TableFormat buffered = Json.buffered(table, 1 + random.nextInt(400));
    RandomFilter.assertHolds(buffered, file, random);
    RandomProjection.assertHolds(buffered, file, random);
  }

  private static String whereAIsOne(String text, String... properties) {
    JsonTable table = Json.table("a:int,b:int", properties);
    Column row = table.table().row();
    Filter filter =
        Filter.compare(row.child(0), Operator.EQUAL, BigDecimal.ONE, HostClock.WALL_CLOCK);
    Projection all = Projection.all(row);
    MemoryFile file = Json.file(text);
    List<List<Object>> rows = new ArrayList<>();
    Scans.scan(table, file, 0, file.length(), all, ScanRequest.of(all).where(filter), 7, rows::add);
    return rows.toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'a':2}\n", "{'a':1,'b':5}\n"})
  void anInvalidValueCountsOnlyInARowThatMayBeKept(String before) {
    String start = before.repeat(40);
    assertThat(whereAIsOne(start + "{'a':2,'b':'plum'}\n{'a':1,'b':7}"))
        .endsWith("[1, 7]]")
        .doesNotContain("2");
    assertThatThrownBy(() -> whereAIsOne(start + "{'a':1,'b':'plum'}"))
        .hasMessageContaining("column b");
    assertThatThrownBy(() -> whereAIsOne(start + "{'a':'plum','b':1}"))
        .hasMessageContaining("column a");
  }

  @Test
  void aMalformedRecordCountsWhateverTheFilter() {
    String text = "{'a':1,'b':1}\n{'a':2,'b':]\n{'a':1,'b':3}\n";
    assertThatThrownBy(() -> whereAIsOne(text)).isInstanceOf(DataException.class);
    assertThat(whereAIsOne(text, "propolis.malformed", "skip")).isEqualTo("[[1, 1], [1, 3]]");
  }

  @Test
  void ignoresInvalidValuesInFieldsOfListsAndMapsThatAreNotRead() {
    JsonTable table = Json.table("l:array<struct<x:int,y:int>>,m:map<string,struct<x:int,y:int>>");
    Column row = table.table().row();
    MemoryFile file = Json.file("{'l':[{'x':1,'y':'plum'},null],'m':{'k':{'x':'pear','y':2}}}");
    List<List<Object>> rows = new ArrayList<>();
    Scans.scan(
        table,
        file,
        0,
        file.length(),
        Projection.NONE.with(row.child(0).child(0).child(0)).with(row.child(1).child(1).child(1)),
        Scans.IGNORE,
        rows::add);
    assertThat(rows).hasToString("[[[[1, null], null], {k=[null, 2]}]]");
  }
}
