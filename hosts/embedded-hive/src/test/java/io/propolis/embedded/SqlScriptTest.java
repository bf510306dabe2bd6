package io.propolis.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SqlScriptTest {
  private static List<String> split(String text) {
    return SqlScript.split(text, "/it's ${x}").stream()
        .map(statement -> statement.line() + ":" + statement.sql())
        .toList();
  }

  @Test
  void splitsOutsideQuotesAndComments() {
    assertThat(
            split(
                "\ufeff-- it's; a comment\r\n"
                    + "SELECT ';', \"\\\";\", `a;b`;;\n"
                    + "/* ; */ SELECT /*+ hint */ 1 -- end"))
        .containsExactly("2:SELECT ';', \"\\\";\", `a;b`", "3:SELECT /*+ hint */ 1");
  }

  @Test
  void keepsTheFolderText() {
    assertThat(split("LOCATION '${dir}/a'")).containsExactly("1:LOCATION '/it\\'s $\\u007bx}/a'");
  }

  @Test
  void knowsWhenAStatementGoesOn() {
    assertThat(Stream.of("SELECT 1", "SELECT ';", "a; b", "a; /* ;"))
        .allMatch(SqlScript::isUnfinished);
    assertThat(Stream.of("", "SELECT 1;", "a; -- b")).noneMatch(SqlScript::isUnfinished);
  }
}
