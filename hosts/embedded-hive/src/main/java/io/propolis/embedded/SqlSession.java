package io.propolis.embedded;

/** An engine that takes one statement at a time. */
public interface SqlSession {
  void run(String sql, Results results) throws SqlException;
}
