package io.propolis.benchmarks;

import static java.util.stream.Collectors.toList;

import io.propolis.benchmarks.data.DataFiles;
import io.propolis.embedded.JdbcSql;
import io.propolis.embedded.SqlException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Races Hive's readers and ours over the same files in HDFS, as a client of the tests' cluster. */
public final class QueryMain {
  /** A table is copies of one file, as making each anew would take longer than the race. */
  enum Course {
    FLAT(Query.FLAT, 1_000_000, 10, false),
    FLAT_COMPRESSED(Query.FLAT, 1_000_000, 10, true),
    NESTED(Query.NESTED, 1_000_000, 10, false),
    NESTED_COMPRESSED(Query.NESTED, 1_000_000, 10, true),
    SMALL_FILES(Query.FLAT, 100, 10_000, false);

    final Query query;
    final int rowsInFile;
    final int files;
    final boolean compressed;

    Course(Query query, int rowsInFile, int files, boolean compressed) {
      this.query = query;
      this.rowsInFile = rowsInFile;
      this.files = files;
      this.compressed = compressed;
    }

    /** The name node and the planner take two rounds to warm up to many files. */
    int rounds() {
      return this == SMALL_FILES ? 5 : 3;
    }
  }

  private final HiveRace race;
  private final FileSystem hdfs;
  private final DataFiles files;
  private final Course course;

  private QueryMain(HiveRace race, FileSystem hdfs, DataFiles files, Course course) {
    this.race = race;
    this.hdfs = hdfs;
    this.files = files;
    this.course = course;
  }

  private static FileSystem openHdfs() throws IOException {
    Configuration conf = new Configuration();
    // By default, closing a file waits 400 ms for the name node to hear of its block.
    conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 1);
    conf.setInt("dfs.client.block.write.locateFollowingBlock.retries", 16);
    return FileSystem.newInstance(conf);
  }

  /** Takes HiveServer2's URL, the folder of the data sets, and the courses unless it is all. */
  public static void main(String[] args) {
    DataFiles files = new DataFiles(Paths.get(args[1]));
    List<Course> chosen = Names.chosen(Course.class, Arrays.asList(args).subList(2, args.length));
    HiveRace.in(
        () -> new JdbcSql(args[0]),
        (race, out) -> {
          out.println(
              "| Data | Hive's JSON | Propolis | Ratio | Hive's Avro | Propolis | Ratio | ORC |\n"
                  + "|---|---|---|---|---|---|---|---|");
          try (FileSystem hdfs = openHdfs()) {
            for (Course course : chosen) {
              out.println(new QueryMain(race, hdfs, files, course).line());
            }
          }
        });
  }

  /** One format is in HDFS at a time, so that all that is read fits the page cache. */
  private String line() throws SqlException, IOException {
    Path json = upload("json");
    declare("theirs", "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'", json);
    declare("ours", "STORED AS PROPOLIS_JSON", json);
    multiply(json);
    double[] ofJson = seconds("theirs", "ours");

    Path avro = upload("avro");
    Path orc = new Path("/race/orc");
    declare("theirs", "STORED AS AVRO", avro);
    declare("ours", "STORED AS PROPOLIS_AVRO", avro);
    declare("orc", "STORED AS ORC", orc);
    race.rows("INSERT INTO orc SELECT * FROM ours");
    multiply(avro);
    multiply(orc);
    double[] ofAvro = seconds("theirs", "ours", "orc");
    return String.format(
        Locale.ROOT,
        "| %s | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f |",
        course.name().toLowerCase(Locale.ROOT).replace('_', ' '),
        ofJson[0],
        ofJson[1],
        ofJson[0] / ofJson[1],
        ofAvro[0],
        ofAvro[1],
        ofAvro[0] / ofAvro[1],
        ofAvro[2]);
  }

  private Path upload(String format) throws IOException {
    java.nio.file.Path file =
        files.get(course.query.data, course.rowsInFile, format, course.compressed);
    Path folder = new Path("/race/" + format);
    hdfs.copyFromLocalFile(new Path(file.toUri()), new Path(folder, file.getFileName().toString()));
    return folder;
  }

  private void multiply(Path folder) throws IOException {
    for (FileStatus file : hdfs.listStatus(folder)) {
      byte[] content;
      try (InputStream in = hdfs.open(file.getPath())) {
        content = IOUtils.toByteArray(in, file.getLen());
      }
      for (int copy = 1; copy < course.files; copy++) {
        try (OutputStream out =
            hdfs.create(new Path(folder, copy + "-" + file.getPath().getName()))) {
          out.write(content);
        }
      }
    }
  }

  private void declare(String table, String storage, Path folder) throws SqlException {
    race.rows(
        String.format(
            "CREATE EXTERNAL TABLE %s (%s) %s LOCATION '%s'",
            table, course.query.data.declaredColumns(), storage, folder));
  }

  /** Drops the tables and their files afterwards. */
  private double[] seconds(String... tables) throws SqlException, IOException {
    double[] seconds =
        race.seconds(Stream.of(tables).map(course.query::over).collect(toList()), course.rounds());
    for (String table : tables) {
      race.rows("DROP TABLE " + table);
    }
    hdfs.delete(new Path("/race"), true);
    return seconds;
  }
}
