package io.propolis.it;

import static java.util.stream.Collectors.joining;

import io.propolis.embedded.HiveSession;
import io.propolis.embedded.HiveSettings;
import io.propolis.embedded.JdbcSql;
import io.propolis.embedded.SparkSql;
import io.propolis.embedded.SqlException;
import io.propolis.embedded.SqlSession;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Runs in a host's own JVM and class path. It takes statements on standard input, and answers each
 * with its rows or its error on standard output.
 */
public final class HostMain {

  /** In place of a statement: serve the metastore over Thrift, and answer with its URI. */
  public static final String START_METASTORE = "START METASTORE";

  /**
   * Before a statement for the metastore's own database, to make a table that Hive here could not.
   */
  public static final String EDIT_METASTORE = "EDIT METASTORE ";

  private HostMain() {}

  private static String startMetastore() throws SqlException {
    try {
      return MetastoreServer.start();
    } catch (Exception e) {
      throw new SqlException(e);
    }
  }

  private static void editMetastore(String sql) throws SqlException {
    try (java.sql.Connection derby =
            java.sql.DriverManager.getConnection(
                System.getProperty("javax.jdo.option.ConnectionURL"));
        java.sql.Statement statement = derby.createStatement()) {
      statement.executeUpdate(sql);
    } catch (java.sql.SQLException e) {
      throw new SqlException(e);
    }
  }

  /**
   * Takes the engine ({@code tez}, {@code mr}, {@code spark} or {@code spark-without-hive}), a
   * folder to work in, and the file system's URI. With {@code jdbc} for the engine, the last is
   * HiveServer2's URL.
   */
  public static void main(String[] args) throws IOException {
    DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    DataInputStream in = new DataInputStream(System.in);
    System.setOut(System.err);
    try {
      SqlSession session =
          args[0].equals("jdbc")
              ? new JdbcSql(args[2])
              : embedded(args[0], Paths.get(args[1]), args[2]);
      while (in.read() >= 0) {
        answer(session, in.readUTF(), out);
      }
    } catch (RuntimeException | Error e) {
      System.err.println(Arrays.toString(e.getStackTrace()) + e);
    } finally {
      // Hive leaves threads that would keep the JVM alive.
      Runtime.getRuntime().halt(0);
    }
  }

  private static SqlSession embedded(String engine, Path home, String fileSystem)
      throws IOException {
    boolean spark = engine.startsWith("spark");
    Map<String, String> settings =
        spark ? HiveSettings.storage(home) : HiveSettings.local(home, engine);
    settings.put("fs.defaultFS", fileSystem);
    settings.put("dfs.replication", "1");
    return spark ? new SparkSql(settings, engine.equals("spark")) : new HiveSession(settings);
  }

  private static void answer(SqlSession session, String sql, DataOutputStream out)
      throws IOException {
    List<String> lines = new ArrayList<>();
    try {
      if (sql.equals(START_METASTORE)) {
        lines.add(startMetastore());
      } else if (sql.startsWith(EDIT_METASTORE)) {
        editMetastore(sql.substring(EDIT_METASTORE.length()));
      } else {
        session.run(
            sql,
            cells ->
                lines.add(
                    cells.stream()
                        .map(cell -> cell == null ? "NULL" : cell)
                        .collect(joining("\t"))));
      }
      out.writeBoolean(true);
    } catch (SqlException e) {
      e.printStackTrace(System.err);
      lines.clear();
      lines.add(e.getMessage());
      out.writeBoolean(false);
    }
    out.writeInt(lines.size());
    for (String line : lines) {
      out.writeUTF(line);
    }
    out.flush();
  }
}
