package io.propolis.benchmarks;

import static io.propolis.benchmarks.Contestant.median;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.propolis.benchmarks.data.DataFiles;
import io.propolis.benchmarks.data.DataSet;
import io.propolis.core.type.ColumnType;
import io.propolis.pxf.table.PgDdl;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Races the profiles against the stock ones in a PXF agent that is running on this machine, by its
 * CPU time.
 */
final class AgentRace {
  private static final int ROWS = 2_000_000;
  private static final int ROUNDS = 3;
  private static final double CLOCK_TICKS_PER_SECOND = 100;

  private final DataFiles files;
  private final int port;
  private final Path status;
  private int transaction;

  /** The default server's base path must be the folder of the data files. */
  AgentRace(DataFiles files, int port, int processId) {
    this.files = files;
    this.port = port;
    this.status = Paths.get("/proc/" + processId + "/stat");
  }

  void run() throws IOException {
    System.out.println(
        "| Format | FORMAT | Stock, CPU seconds | Propolis, CPU seconds | Ratio |\n"
            + "|---|---|---|---|---|");
    for (String format : Arrays.asList("avro", "json")) {
      String folder =
          requireNonNull(files.get(DataSet.FLAT, ROWS, format).getParent())
              .getFileName()
              .toString();
      for (boolean csv : new boolean[] {false, true}) {
        Set<Long> answers = new HashSet<>();
        double[] stock = new double[ROUNDS];
        double[] ours = new double[ROUNDS];
        // They take turns, and the round before the first warms them up.
        for (int round = -1; round < ROUNDS; round++) {
          stock[Math.max(round, 0)] = seconds(folder, "file:" + format, csv, answers);
          ours[Math.max(round, 0)] = seconds(folder, "propolis:" + format, csv, answers);
        }
        if (answers.size() > 1) {
          throw new IllegalStateException("The profiles disagree about " + folder);
        }
        System.out.printf(
            Locale.ROOT,
            "| %s | %s | %.2f | %.2f | %.1f |%n",
            format,
            csv ? "CSV" : "pxfwritable_import",
            median(Arrays.stream(stock)),
            median(Arrays.stream(ours)),
            median(IntStream.range(0, ROUNDS).mapToDouble(round -> stock[round] / ours[round])));
      }
    }
  }

  private double seconds(String folder, String profile, boolean csv, Set<Long> answers)
      throws IOException {
    double before = cpuSeconds();
    try (InputStream body = new BufferedInputStream(request(folder, profile, csv), 1 << 16)) {
      answers.add(csv ? sumLines(body) : sumRecords(new DataInputStream(body)));
    }
    return cpuSeconds() - before;
  }

  private double cpuSeconds() throws IOException {
    String[] fields =
        new String(Files.readAllBytes(status), UTF_8).replaceFirst(".*\\) ", "").split(" ", -1);
    return (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) / CLOCK_TICKS_PER_SECOND;
  }

  private InputStream request(String folder, String profile, boolean csv) throws IOException {
    URLConnection connection =
        URI.create("http://127.0.0.1:" + port + "/pxf/read").toURL().openConnection();
    String headers =
        "USER=race SEGMENT-ID=0 SEGMENT-COUNT=1 PXF-API-VERSION=16 SESSION-ID=1 COMMAND-COUNT=1"
            + " ALIGNMENT=8 URL-HOST=127.0.0.1 TABLE-NAME=t SCHEMA-NAME=public DATA-ENCODING=UTF8"
            + " DATABASE-ENCODING=UTF8 HAS-FILTER=0"
            + (csv ? " FORMAT=TEXT OPTIONS-FORMAT=csv" : " FORMAT=GPDBWritable")
            + " URL-PORT="
            + port
            + " XID="
            + transaction++
            + " DATA-DIR="
            + folder
            + " OPTIONS-PROFILE="
            + profile
            + columns();
    for (String header : headers.split(" ", -1)) {
      connection.setRequestProperty("X-GP-" + header.split("=", 2)[0], header.split("=", 2)[1]);
    }
    return connection.getInputStream();
  }

  private static String columns() {
    ColumnType row = DataSet.FLAT.type();
    StringBuilder headers = new StringBuilder(" ATTRS=" + row.names().size());
    for (int i = 0; i < row.names().size(); i++) {
      PgDdl.Declared column =
          PgDdl.parse(
                  row.names().get(i)
                      + " "
                      + row.children().get(i).toString().replace("string", "text"))
              .get(0);
      headers.append(
          String.format(
              Locale.ROOT,
              " ATTR-NAME%1$d=%2$s ATTR-TYPECODE%1$d=%3$d ATTR-TYPENAME%1$d=%4$s",
              i,
              column.name,
              column.oid,
              column.typeName));
      if (!column.modifiers.isEmpty()) {
        headers.append(
            String.format(
                Locale.ROOT,
                " ATTR-TYPEMOD%1$d-COUNT=2 ATTR-TYPEMOD%1$d-0=%2$d ATTR-TYPEMOD%1$d-1=%3$d",
                i,
                column.modifiers.get(0),
                column.modifiers.get(1)));
      }
    }
    return headers.toString();
  }

  /** Counts the rows and adds up their keys. The profiles spell decimals differently. */
  private static long sumRecords(DataInputStream in) throws IOException {
    long sum = 0;
    byte[] record = new byte[1 << 10];
    for (int row = 0; row < ROWS; row++) {
      int length = in.readInt();
      in.readFully(record, Integer.BYTES, length - Integer.BYTES);
      sum += ByteBuffer.wrap(record).getLong(32);
    }
    return in.read() < 0 ? sum : -1;
  }

  private static long sumLines(InputStream in) {
    return new BufferedReader(new InputStreamReader(in, UTF_8))
        .lines()
        .mapToLong(line -> Long.parseLong(line.substring(0, line.indexOf(','))))
        .sum();
  }
}
