package io.propolis.it;

import static io.propolis.it.Launcher.propolis;
import static io.propolis.it.Launcher.shell;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineIT {
  private static final Path EXAMPLES = Project.ROOT.resolve("examples");

  @TempDir Path folder;

  private static void assertSucceeds(Launcher.Run run, String out) {
    assertThat(run).isEqualTo(new Launcher.Run(0, out, ""));
  }

  private void write(String name, String json) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), json.replace('\'', '"'));
  }

  @Test
  void theArchiveHasWhatHostsNeed() throws IOException {
    for (String name :
        List.of(
            Project.BUNDLE.getFileName().toString(),
            "functions.sql",
            "pxf/greenplum/pxf-profiles.xml",
            "pxf/cloudberry/pxf-profiles-replacing.xml",
            "notices/README.md",
            "README.md")) {
      assertThat(Launcher.HOME.resolve(name)).isNotEmptyFile();
    }
    assertSucceeds(
        propolis(folder, "--version"), "propolis " + System.getProperty("project.version") + "\n");
    assertSucceeds(
        shell(folder, "source <(\"$PROPOLIS\" completion) && complete -p propolis >/dev/null"), "");
    assertThat(propolis(folder, "sql", "-e", "SELECT 1").err()).contains("-hive.tar.gz");
  }

  @Test
  void catPrintsEachFormatAndStopsQuietlyOnAClosedPipe() throws IOException {
    write("a:b.json", "{'the id':1,'t':'=1+2,\\u009b\\u001b[2J','l':[1]}\n{'the id':-2}\n");
    assertThat(
            propolis(
                folder, "cat", "a:b.json", "--limit", "1", "--columns", "the_id, l array<string>"))
        .isEqualTo(
            new Launcher.Run(
                0,
                "{\"the id\":1,\"l\":[\"1\"]}\n",
                "propolis: Names that stand for other keys: the_id for \"the id\"\n"));
    assertSucceeds(
        shell(folder, "gzip -c a:b.json | \"$PROPOLIS\" cat - -f csv 2>/dev/null"),
        "the id,t,l\n1,\"'=1+2,\u009b\u001b[2J\",[1]\n-2,,\n");
    assertThat(propolis(folder, "cat", "a:b.json", "-f", "table").out())
        .contains("1      | =1+2,\\u009b\\u001b[2J | [1]");
    assertThat(
            shell(
                    folder,
                    "PROPOLIS_OPTS=-Dpropolis.stdout.terminal=true \"$PROPOLIS\" cat a:b.json")
                .out())
        .contains("\\u009b\\u001B[2J");
    write("many", "{'n':1}\n".repeat(200_000));
    assertSucceeds(shell(folder, "\"$PROPOLIS\" cat many | head -n 1"), "{\"n\":1}\n");
    Hdfs.write("/cli/doctors", Files.readAllBytes(EXAMPLES.resolve("doctors.avro")));
    assertSucceeds(
        propolis(folder, "cat", Hdfs.FILES.getUri() + "/cli/doc*", "-n", "1"),
        "{\"number\":6,\"first_name\":\"Colin\",\"last_name\":\"Baker\"}\n");
  }

  @Test
  void checkGroupsFaultsAndNamesTheirCure() throws IOException {
    write("data/a", "{'n':1}\n{'n':'x'}\n{'n':\n{'n':'y'}\n");
    Launcher.Run run = propolis(folder, "check", "data", "--columns", "n int");
    assertThat(run.status()).isOne();
    assertThat(run.out())
        .contains(
            "4 rows read from 1 file, 3 faults",
            "column n: does not fit int (2 times)",
            "data/a, byte 13: \"x\"",
            "-p propolis.invalid=null",
            "-p propolis.malformed=skip");
    run =
        propolis(
            folder,
            "check",
            "data",
            "--columns",
            "n int",
            "--json",
            "-p",
            "propolis.invalid=null",
            "-p",
            "propolis.malformed=skip");
    assertThat(run.status()).isZero();
    assertThat(new ObjectMapper().readTree(run.out()).at("/faults/0/count").asInt()).isEqualTo(2);
  }

  @Test
  void ddlPrintsAForeignTableWithAColumnForEachFolder() throws IOException {
    write("data/day=2020-01-02/a", "{'Id':1,'a.b':'x'}");
    assertThat(
            propolis(
                    folder,
                    "ddl",
                    "data",
                    "--for",
                    "greenplum",
                    "--foreign",
                    "-p",
                    "propolis.invalid=null")
                .out())
        .contains(
            "CREATE FOREIGN TABLE \"data\" (",
            "\"day\" date\n)\nSERVER \"default\"",
            "/data', format 'json', mapping_a_b 'a.b', invalid 'null');");
    assertThat(propolis(folder, "ddl", "data", "--foreign").err())
        .contains("needs --for greenplum");
  }

  @Test
  void scanRunsWhatDdlPrintsForGreenplum() throws IOException {
    write("data/a", "{'Id':1,'a.b':[1.50],'it\\u0027s':{'k':1}}\n{'Id':2}");
    Matcher ddl =
        Pattern.compile("(?s)\"data\" \\((.*)\\)\\s+LOCATION \\('pxf://.*/(data\\?.*?)'")
            .matcher(propolis(folder, "ddl", "data", "--for", "greenplum").out());
    assertThat(ddl.find()).isTrue();
    assertThat(propolis(folder, "scan", "pxf://" + ddl.group(2), "--columns", ddl.group(1)).out())
        .contains("segment ", "1  | {1.5} | {\"k\":1}", "2 rows and 0 rejects");
    Launcher.Run rejecting =
        propolis(folder, "scan", "pxf://data?PROFILE=propolis:json", "--columns", "id bool");
    assertThat(rejecting.status()).isOne();
    assertThat(rejecting.out()).contains("2 does not fit boolean", "1 rows and 1 rejects");
  }

  @Test
  void ddlLooksAtOnlyTheSample() throws IOException {
    write("a", "{'early':1}\n{'late':2}");
    assertThat(propolis(folder, "ddl", "a").out()).contains("`early`", "`late`");
    assertThat(propolis(folder, "ddl", "a", "--sample", "1").out())
        .contains("`early`")
        .doesNotContain("`late`");
  }

  @Test
  void everyCommandHasHelpWithExamples() throws IOException {
    for (String command : List.of("ddl", "check", "cat", "info", "sql", "scan")) {
      Launcher.Run run = propolis(folder, command, "--help");
      assertThat(run.status()).isZero();
      assertThat(run.out()).contains("Usage: propolis " + command, "  propolis " + command + " ");
    }
  }

  @Test
  void catAndScanReadMoreThanTheHeapHolds() throws IOException {
    write("big", ("{'t':'" + "x".repeat(1000) + "'}\n").repeat(100_000));
    String small = "PROPOLIS_OPTS=-Xmx48m \"$PROPOLIS\" ";
    assertSucceeds(shell(folder, small + "cat big -f table | grep -c x"), "100000\n");
    assertThat(
            shell(folder, small + "scan 'pxf://big?PROFILE=propolis:json' --columns 't text'")
                .out())
        .contains("100000 rows and 0 rejects");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cat absent | no such file or folder: absent
          ddl a --for oracle | --for
          check a -p invalid=null | Did you mean propolis.invalid?
          cat a --columns m | Did you mean n?
          cat a --columns n:integr | Not a Hive type
          cat a --columns n:date | does not fit date
          cat nosuch://a/b | nosuch
          frobnicate | frobnicate
          """)
  void aMistakeGetsOneLine(String arguments, String cause) throws IOException {
    write("a", "{'n':1}");
    Launcher.Run run = propolis(folder, arguments.split(" ", -1));
    assertThat(run.status()).isPositive();
    assertThat(run.err()).hasLineCount(1).startsWith("propolis: ").contains(cause);
  }

  @Test
  void sqlRunsTheTourAndQueriesFilesAndLeavesNothingBehind() throws IOException {

    write("logs/day=2/a[1].json", "{'n':1}{'n':2}");
    write("logs/day=3/b.json", "{'n':4}");
    write("logs/day=3/other.txt", "not JSON");
    Launcher.Run run =
        shell(
            Launcher.homeWithHive(),
            folder,
            "\"$PROPOLIS\" \"$@\"",
            "sql",
            Launcher.HOME + "/examples/tour.sql",
            "--table",
            "t=logs/*/*.json",
            "-e",
            "SELECT day, sum(n), avro_check(to_avro(day)) FROM t GROUP BY day ORDER BY day; SELECT"
                + " absent FROM t");
    for (String example : List.of("orders", "doctors", "containers")) {
      assertThat(run.out()).contains(Files.readString(EXAMPLES.resolve(example + ".out")));
    }
    assertThat(run.out())
        .startsWith(Files.readString(EXAMPLES.resolve("orders.out")))
        .endsWith("2\t3\tOK\n3\t4\tOK\n");
    assertThat(run.err())
        .hasLineCount(1)
        .contains("Invalid table alias or column reference 'absent'");
    assertThat(folder.toFile().list()).containsExactly("logs");
  }

  /** The program {@code script} gives a command a terminal. */
  @Test
  @Tag(Launcher.HIVE_ARCHIVE)
  void onATerminalATableFitsAndSqlIsAPromptWithHistory() throws IOException {
    write("in/a.json", "{'n':1,'s':'" + "x".repeat(200) + "'}");
    String terminal =
        "XDG_STATE_HOME=$PWD TERM=xterm script -qec \"stty cols 40 rows 20; '$PROPOLIS' $1\""
            + " /dev/null";
    assertThat(shell(folder, terminal, "cat in -f table").out())
        .contains("1 | " + "x".repeat(35) + "…\r\n");
    String typed = "SELECT absent FROM t;\nSELECT n + 41 AS answer\nFROM t WHERE s != ';';\nexit\n";
    Launcher.Run run =
        shell(
            Launcher.homeWithHive(),
            folder,
            "printf %s \"$2\" | " + terminal,
            "sql -t t=in",
            typed);
    assertThat(run.status()).isZero();
    assertThat(run.out())
        .containsSubsequence("propolis> ", "column reference 'absent'", "answer\r\n------\r\n42");
    assertThat(folder.resolve("propolis/history")).content().contains("SELECT absent FROM t;");
  }

  @Test
  @Tag(Launcher.HIVE_ARCHIVE)
  void sqlStreamsThreeMillionRowsThroughASmallHeap() throws IOException {
    write("many", "{'n':1,'s':'some words of text','d':0.5}\n".repeat(3_000_000));
    assertSucceeds(
        shell(
            Launcher.homeWithHive(),
            folder,
            "PROPOLIS_OPTS=-Xmx512m \"$PROPOLIS\" sql --table t=many -e 'SELECT * FROM t' | uniq"
                + " -c"),
        "3000000 1\tsome words of text\t0.5\n");
  }
}
