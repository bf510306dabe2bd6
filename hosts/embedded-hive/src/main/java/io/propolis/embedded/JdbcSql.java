package io.propolis.embedded;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Runs statements on HiveServer2, as any JDBC client would. */
public final class JdbcSql implements SqlSession {
  private final Connection connection;

  public JdbcSql(String url) throws IOException {
    if (UserGroupInformation.isSecurityEnabled()) {
      Configuration conf = new Configuration();
      UserGroupInformation.loginUserFromKeytab(
          conf.get("yarn.resourcemanager.principal"), conf.get("yarn.resourcemanager.keytab"));
    }
    try {
      Class.forName("org.apache.hive.jdbc.HiveDriver");
      connection = DriverManager.getConnection(url);
    } catch (SQLException | ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  /** An error has only the message that a client shows, and none of its causes. */
  @Override
  public void run(String sql, Results results) throws SqlException {
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        try (ResultSet rows = statement.getResultSet()) {
          while (rows.next()) {
            List<@Nullable String> cells = new ArrayList<>();
            while (cells.size() < rows.getMetaData().getColumnCount()) {
              int column = cells.size() + 1;
              String text = rows.getString(column);
              // The driver adds a fraction that Hive does not print.
              cells.add(
                  text != null
                          && rows.getMetaData().getColumnType(column) == java.sql.Types.TIMESTAMP
                      ? text.replaceFirst("\\.0$", "")
                      : text);
            }
            results.row(cells);
          }
        }
      }
    } catch (SQLException e) {
      throw new SqlException(new IOException(e.getMessage()));
    }
  }
}
