package io.propolis.pxf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownTest {
  private static final String COLUMNS = "id int, name text, day date";

  private Pxf pxf;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    pxf = new Pxf(folder);
    for (int id = 1; id <= 4; id++) {
      String file = "/day=2020-01-0" + (id + 1) / 2 + "/" + id;
      String record = "{'id':" + id + ",'name':'n" + id + "'}";
      pxf.put("json" + file, record);
      pxf.putAvro(
          "avro" + file, "{'name':'id','type':'int'},{'name':'name','type':'string'}", record);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"json?PROFILE=propolis:json", "avro?PROFILE=propolis:avro"})
  void takesTheFilterAndTheColumnsEachOnRequest(String location) throws IOException {
    pxf.filter = "a0c23s1d3o5";
    pxf.projection = Set.of("id");
    assertThat(pxf.read(location, COLUMNS)).hasSize(4).contains("1|n1|2020-01-01");
    assertThat(pxf.read(location + "&PUSHDOWN=columns", COLUMNS))
        .hasSize(4)
        .contains("1|NULL|2020-01-01");
    assertThat(pxf.read(location + "&PUSHDOWN=filter", COLUMNS)).containsExactly("3|n3|2020-01-02");
    assertThat(pxf.read(location + "&PUSHDOWN=true", COLUMNS)).containsExactly("3|NULL|2020-01-02");
  }

  @Test
  void listsOnlyTheFoldersThatCanMatch() throws IOException {
    String location = "json?PROFILE=propolis:json&PUSHDOWN=filter";
    pxf.filter = "a2c1082s10d2020-01-01o2";
    assertThat(pxf.pieces(location, COLUMNS)).hasSize(2);
    pxf.filter += "a1c25s2dn1o5l1";
    assertThat(pxf.read(location, COLUMNS))
        .containsExactly("1|n1|2020-01-01", "3|n3|2020-01-02", "4|n4|2020-01-02");
  }

  @Test
  void leavesToTheDatabaseWhatItHasYetToParse() throws IOException {
    pxf.put("padded", "{'v':'abc  ','n':1,'d':'20200102'}\n{'v':'abc','n':2,'d':'20200102'}");
    pxf.filter = "a0c25s3dabco5a1c23s1d1o5l0a2c1082s10d2020-01-02o5l0";
    assertThat(pxf.read("padded?PROFILE=json&PUSHDOWN=filter", "v varchar(3), n int, d date"))
        .containsExactly("abc  |1|20200102");
  }

  /** The table was (junk, v, p), so the database's second column is now the first. */
  @Test
  void losesNoRowAfterAColumnWasDropped() throws IOException {
    pxf.put("t/p=1/f", "{'v':1}{'v':2}");
    pxf.put("t/p=2/f", "{'v':1}{'v':2}");
    String location = "t?PROFILE=propolis:json&PUSHDOWN=true";
    pxf.filter = "a1c23s1d1o5";
    for (String option : List.of("", "&LAST_COLUMN=3:p")) {
      assertThat(pxf.read(location + option, "v int, p int")).containsExactly("1|1", "2|1", "1|2");
    }
    assertThat(pxf.read(location + "&LAST_COLUMN=2:p", "v int, p int"))
        .containsExactly("1|1", "2|1");
    pxf.filter = "a2c23s1d2o5";
    pxf.projection = Set.of("p");
    assertThat(pxf.read(location, "v int, p int")).containsExactly("NULL|2", "NULL|2");
  }
}
