package io.propolis.core.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.core.type.TypeParser;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the parser of type names against Hive's own. */
class TypeParserTest {
  private static final List<String> SCALARS =
      List.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "double",
          "string",
          "binary",
          "date",
          "timestamp",
          "void",
          "timestamp with local time zone",
          "decimal",
          "decimal(38,38)",
          "decimal(5)",
          "char(255)",
          "varchar(65535)");

  private static String type(Random random, int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(7)) {
      case 0 -> "array<" + type(random, depth - 1) + ">";
      case 1 -> "map<" + type(random, 0) + "," + type(random, depth - 1) + ">";
      case 2 -> "uniontype<" + type(random, depth - 1) + "," + type(random, depth - 1) + ">";
      case 3 ->
          "struct<"
              + List.of("a", "int", "unit price", "$é.1").get(random.nextInt(4))
              + ":"
              + type(random, depth - 1)
              + ",_col1:"
              + type(random, depth - 1)
              + ">";
      default -> SCALARS.get(random.nextInt(SCALARS.size()));
    };
  }

  @Property(seed = "12", tries = 500)
  void parsesWhatHiveDoes(@ForAll long seed) {
    Random random = new Random(seed);
    String list = type(random, 3) + ":,;".charAt(random.nextInt(3)) + type(random, 3);
    assertThat(TypeParser.parseList(list).stream().map(ColumnType::toString).toList())
        .isEqualTo(
            TypeInfoUtils.getTypeInfosFromTypeString(list).stream()
                .map(type -> type.toString().replaceAll("\\('[^']*'\\)", ""))
                .toList());
  }

  @Test
  void parsesWhatPeopleWrite() {
    assertThat(TypeParser.parseWritten(" STRUCT < `A:b``` : INTEGER , c: DECIMAL ( 5 , 2 ) > "))
        .isEqualTo(
            ColumnType.struct(
                List.of("a:b`", "c"), List.of(ColumnType.of(Kind.INT), ColumnType.decimal(5, 2))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "integr",
        "array<int",
        "map<int>",
        "decimal(39,0)",
        "decimal(2,3)",
        "char",
        "varchar(0)",
        "struct<int>",
        "int>",
        "int,"
      })
  void refusesWhatIsNoType(String text) {
    assertThatThrownBy(() -> TypeParser.parse(text))
        .hasMessageStartingWith("Not a Hive type: expected ");
  }
}
