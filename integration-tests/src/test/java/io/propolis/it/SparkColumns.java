package io.propolis.it;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Generates expressions of random types, whose values vary with a row's {@code id} and are
 * sometimes NULL.
 */
final class SparkColumns {
  private static final List<String> SCALARS =
      List.of(
          "# % 2 = 0",
          "cast(# % 128 AS TINYINT)",
          "cast(# % 32768 AS SMALLINT)",
          "cast(# % 2147483648 AS INT)",
          "#",
          "cast(# / 7 AS FLOAT)",
          "# / 3e7",
          "cast(# % 100000000 / 100 AS DECIMAL(9,2))",
          "cast(# AS DECIMAL(20,0)) / 8",
          "concat('é\"', char(pmod(#, 100)), '🐝', #)",
          "unhex(hex(#))",
          "date_from_unix_date(cast(pmod(#, 60000) - 20000 AS INT))",
          "timestamp_micros(# % 2000000000000000)",
          "cast(timestamp_micros(# % 2000000000000000) AS TIMESTAMP_NTZ)");

  private final Random random;

  /** The expressions that lead to a scalar. */
  private final List<String> leaves = new ArrayList<>();

  private int salt;

  SparkColumns(long seed) {
    random = new Random(seed);
  }

  /** A select list with every scalar type, and some nested ones. */
  String selectList() {
    List<String> columns = new ArrayList<>(List.of("id"));
    for (int i = 0; i < SCALARS.size() + 5; i++) {
      String name = "c" + i;
      columns.add((i < SCALARS.size() ? scalar(i, name) : nested(name, 3)) + " AS " + name);
    }
    return String.join(", ", columns);
  }

  String anyLeaf() {
    return leaves.get(random.nextInt(leaves.size()));
  }

  private String number() {
    return "xxhash64(id, " + salt++ + ")";
  }

  private String orNull(String value) {
    return "if(" + number() + " % 5 = 0, NULL, " + value + ")";
  }

  private String scalar(int kind, String path) {
    leaves.add(path);
    return orNull(SCALARS.get(kind).replace("#", number()));
  }

  private String any(String path, int depth) {
    return depth == 0 || random.nextInt(3) == 0
        ? scalar(random.nextInt(SCALARS.size()), path)
        : nested(path, depth);
  }

  private String nested(String path, int depth) {
    return orNull(
        switch (random.nextInt(4)) {
          case 0 ->
              "array_repeat("
                  + any("get(" + path + ", 0)", depth - 1)
                  + ", cast(pmod("
                  + number()
                  + ", 4) AS INT))";
          case 1 -> "map('k', " + any(path + "['k']", depth - 1) + ", concat('Key', id), NULL)";
          default ->
              "named_struct('b', "
                  + any(path + ".b", depth - 1)
                  + ", 'Aa', "
                  + any(path + ".aa", depth - 1)
                  + ")";
        });
  }
}
