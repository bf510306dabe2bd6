package io.propolis.embedded;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Splits SQL text into statements, at semicolons that are outside quotes and comments. */
public final class SqlScript {
  /** A statement without its comments, and the line on which it starts. */
  public static final class Statement {
    private final String sql;
    private final int line;

    Statement(String sql, int line) {
      this.sql = sql;
      this.line = line;
    }

    public String sql() {
      return sql;
    }

    public int line() {
      return line;
    }
  }

  private SqlScript() {}

  /** Also puts {@code folder} in the place of {@code ${dir}}, escaped for a string literal. */
  public static List<Statement> split(String text, String folder) {
    List<Statement> statements = new ArrayList<>();
    StringBuilder sql = new StringBuilder();
    int line = 1;
    int firstLine = 1;
    for (int at = text.startsWith("\ufeff") ? 1 : 0; at <= text.length(); ) {
      int end = at == text.length() ? at + 1 : tokenEnd(text, at);
      String token = at == text.length() ? ";" : text.substring(at, end);
      boolean comment =
          token.startsWith("--") || (token.startsWith("/*") && !token.startsWith("/*+"));
      if (token.equals(";")) {
        if (sql.length() > 0) {
          statements.add(
              new Statement(sql.toString().trim().replace("${dir}", escape(folder)), firstLine));
        }
        sql.setLength(0);
      } else if (sql.length() > 0) {
        sql.append(comment ? " " + token.replaceAll("[^\n]", "") : token);
      } else if (!comment && !token.trim().isEmpty()) {
        firstLine = line;
        sql.append(token);
      }
      line += (int) token.chars().filter(c -> c == '\n').count();
      at = end;
    }
    return statements;
  }

  /** Whether the text stops inside a statement or a comment, and not after a semicolon. */
  public static boolean isUnfinished(String text) {
    // What is added makes a statement of its own only after a finished one.
    List<Statement> statements = split(text + "\n?", "");
    return statements.isEmpty() || !statements.get(statements.size() - 1).sql().equals("?");
  }

  /** Makes text safe inside either kind of quotes, and keeps Hive from seeing a variable in it. */
  public static String escape(String text) {
    // Every client and host reads these escapes alike, and none splits a statement at one.
    return Pattern.compile("[\\\\'\"]")
        .matcher(text)
        .replaceAll("\\\\$0")
        .replace("${", "$\\u007b")
        .replace(";", "\\u003b");
  }

  private static int tokenEnd(String text, int start) {
    char first = text.charAt(start);
    if (text.startsWith("--", start)) {
      return endAfter(text, "\n", start);
    }
    if (text.startsWith("/*", start)) {
      return endAfter(text, "*/", start + 2);
    }
    if (first != '\'' && first != '"' && first != '`') {
      return start + 1;
    }
    int at = start + 1;
    while (at < text.length() && text.charAt(at) != first) {
      at += text.charAt(at) == '\\' && first != '`' ? 2 : 1;
    }
    return Math.min(at + 1, text.length());
  }

  private static int endAfter(String text, String closer, int from) {
    int at = text.indexOf(closer, from);
    return at < 0 ? text.length() : at + closer.length();
  }
}
