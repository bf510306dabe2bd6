package io.propolis.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.propolis.benchmarks.data.DataFiles;
import io.propolis.benchmarks.data.DataSet;
import io.propolis.benchmarks.read.HiveFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/** The races, by name. Each prints a table of ratios from one run. */
public final class Benchmarks {
  private static final int MANY_ROWS = 3_600_000;
  private static final String FUNCTIONS = "JSON functions";

  private static final Path DATA = Jvm.ROOT.resolve("benchmarks/target/data");
  private static final DataFiles FILES = new DataFiles(DATA);
  private final List<DataSet> dataSets;

  private Benchmarks(List<DataSet> dataSets) {
    this.dataSets = dataSets;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length == 3 && args[0].equals("agent")) {
      new AgentRace(FILES, Integer.parseInt(args[1]), Integer.parseInt(args[2])).run();
      return;
    }
    List<String> names = Arrays.stream(args).skip(1).collect(toList());
    if (args.length > 0 && args[0].equals("query")) {
      System.exit(Jvm.onCluster(QueryMain.class, DATA, names));
    }
    Benchmarks races = new Benchmarks(Names.chosen(DataSet.class, names));
    switch (args.length == 0 ? "" : args[0]) {
      case "kernels":
        System.out.println(Jvm.PLAIN.run("1g", KernelMain.class));
        break;

      case "spark":
        inFreshHome(
            Jvm.SPARK,
            SparkMain.class,
            folderOf(DataSet.FLAT, 1_200_000, "json"),
            folderOf(DataSet.FLAT, 1_200_000, "avro"),
            folderOf(DataSet.NESTED, 500_000, "json"),
            folderOf(DataSet.NESTED, 500_000, "avro"));
        break;
      case "cells":
        inFreshHome(Jvm.HIVE_4_1, CellsMain.class, folderOf(DataSet.NESTED, 500_000, "json"));
        break;
      case "json":
        races.json();
        break;
      case "avro":
        races.avro(Jvm.HIVE_4_1, "Hive 4.1");
        break;
      case "java8":
        races.java8();
        break;
      case "write":
        races.write();
        break;
      case "values":
        new Race(FILES, "avro")
            .enter("GenericRecord.toString", Jvm.HIVE_4_1, "TO_STRING")
            .enter("Split and to JSON", Jvm.HIVE_4_1, "FUNCTIONS")
            .run(races.dataSets, "all");
        break;
      case "cli":
        CommandRace.run();
        new Race(FILES, "json")
            .enter("Batches", Jvm.HIVE_4_1, "BATCHES")
            .enter("Inference", Jvm.HIVE_4_1, "INFERENCE")
            .run(races.dataSets, "all");
        break;
      case "memory":
        races.memory();
        break;
      default:
        System.err.println(
            "usage: benchmarks/run spark|cells|json|avro|java8|write|values|memory|cli|kernels"
                + " [flat|nested|wide]...\n"
                + "       benchmarks/run query"
                + " [flat|flat_compressed|nested|nested_compressed|small_files]...\n"
                + "       benchmarks/run agent PORT PID");
        System.exit(2);
    }
  }

  private static void inFreshHome(Jvm jvm, Class<?> main, Object... folders)
      throws IOException, InterruptedException {
    Path home = Files.createTempDirectory(Jvm.ROOT.resolve("benchmarks/target"), "home");
    try {
      System.out.println(
          jvm.run("4g", main, Stream.concat(Stream.of(home), Stream.of(folders)).toArray()));
    } finally {
      FileUtil.fullyDelete(home.toFile());
    }
  }

  private static Path folderOf(DataSet data, int rows, String format) throws IOException {
    return requireNonNull(FILES.get(data, rows, format).getParent());
  }

  private void json() throws IOException, InterruptedException {
    ours(
            new Race(FILES, "json").enter("Hive 4.1", Jvm.HIVE_4_1, HiveFormat.HIVE_JSON),
            Jvm.HIVE_4_1)
        .enter("Jackson", Jvm.PLAIN, "JACKSON")
        .enter("simdjson", Jvm.VECTOR_API, "SIMDJSON")
        .enter("DuckDB", Jvm.PLAIN, "DUCKDB")
        .run(dataSets, "all", "two");
  }

  private static Race ours(Race json, Jvm jvm) {
    return json.enter("Batches", jvm, "BATCHES")
        .enter("Rows", jvm, HiveFormat.PROPOLIS_JSON)
        .enter("TEXTFILE", jvm, HiveFormat.PROPOLIS_TEXTFILE);
  }

  private void avro(Jvm jvm, String stock) throws IOException, InterruptedException {
    new Race(FILES, "avro")
        .enter(stock, jvm, HiveFormat.HIVE_AVRO)
        .enter("Batches", jvm, "BATCHES")
        .enter("Rows", jvm, HiveFormat.PROPOLIS_AVRO)
        .run(dataSets, "all", "two");
  }

  private void java8() throws IOException, InterruptedException {
    ours(
            new Race(FILES, "json")
                .enter("HCatalog 3.1.3", Jvm.HIVE_3_1, HiveFormat.HCATALOG_JSON)
                .enter("OpenX", Jvm.HIVE_3_1, HiveFormat.OPENX_JSON),
            Jvm.HIVE_3_1)
        .run(dataSets, "all", "two");
    avro(Jvm.HIVE_3_1, "Hive 3.1 Avro");
  }

  private void write() throws IOException, InterruptedException {
    for (String format : Arrays.asList("JSON", "AVRO")) {
      new Race(FILES, format.toLowerCase(Locale.ROOT))
          .enter("Hive 4.1 " + format, Jvm.HIVE_4_1, "WRITE_HIVE_" + format)
          .enter("Propolis", Jvm.HIVE_4_1, "WRITE_PROPOLIS_" + format)
          .run(dataSets, "all");
    }
  }

  /**
   * What opening a file allocates is the same for both sizes, so the difference is that of the
   * rows.
   */
  private void memory() throws IOException, InterruptedException {
    int rows = MANY_ROWS / 10;
    System.out.println(
        "| Reader | Time for ten times the rows | Bytes allocated for each further row |\n"
            + "|---|---|---|");
    for (String reader : Arrays.asList("json", "avro", FUNCTIONS)) {
      Contestant small = inSmallHeap(reader, rows);
      Contestant large = inSmallHeap(reader, MANY_ROWS);
      Contestant.race(Arrays.asList(small, large));
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f | %.2f |%n",
          reader,
          small.timesAsFastAs(large),
          (large.allocatedBytes() - small.allocatedBytes()) / (9.0 * rows));
    }
  }

  private static Contestant inSmallHeap(String reader, int rows)
      throws IOException, InterruptedException {
    return new Contestant(
        Jvm.HIVE_4_1,
        "256m",
        reader.equals(FUNCTIONS) ? "CELLS" : "BATCHES",
        DataSet.FLAT,
        FILES.get(DataSet.FLAT, rows, reader.equals(FUNCTIONS) ? "json" : reader),
        "all");
  }
}
