package io.propolis.json;

import static java.util.stream.Collectors.joining;

import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.RandomValues;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded types, and JSON of those types spelled in many ways. */
public final class RandomJson {
  private static final List<String> SCALARS =
      List.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "double",
          "decimal(9,2)",
          "decimal(18,0)",
          "decimal(38,10)",
          "string",
          "varchar(80)",
          "binary",
          "date",
          "timestamp");

  private final Random random;
  private final boolean multiline;

  public RandomJson(Random random, boolean multiline) {
    this.random = random;
    this.multiline = multiline;
  }

  public String fields(int depth) {
    // Long names that differ only at their ends take the slow half of the key comparison.
    String prefix = random.nextInt(4) == 0 ? "a_rather_long_field_name_" : "f";
    return IntStream.rangeClosed(0, random.nextInt(5))
        .mapToObj(i -> prefix + i + ":" + type(depth))
        .collect(joining(","));
  }

  private String type(int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(8)) {
      case 0 -> "array<" + type(depth - 1) + ">";
      case 1 -> "map<string," + type(depth - 1) + ">";
      case 2 -> "struct<" + fields(depth - 1) + ">";
      default -> SCALARS.get(random.nextInt(SCALARS.size()));
    };
  }

  public MemoryFile lines(ColumnType struct, int count) {
    return MemoryFile.of(
        Stream.generate(() -> object(struct) + "\n").limit(count).collect(joining()));
  }

  public String object(ColumnType struct) {
    List<String> members = new ArrayList<>();
    for (int i = 0; i < struct.names().size(); i++) {
      for (int copies = new int[] {0, 1, 1, 1, 1, 2}[random.nextInt(6)]; copies > 0; copies--) {
        members.add(member(struct.names().get(i), value(struct.children().get(i))));
      }
    }
    if (random.nextInt(3) == 0) {
      members.add(member("?" + RandomValues.text(random), value(TypeParser.parse(type(2)))));
    }
    if (random.nextInt(3) == 0) {
      Collections.shuffle(members, random);
    }
    return "{" + space() + String.join(",", members) + "}";
  }

  private String member(String key, String value) {
    return space() + quote(key) + space() + ":" + value;
  }

  private String value(ColumnType type) {
    return space() + (random.nextInt(10) == 0 ? "null" : bareValue(type)) + space();
  }

  private String bareValue(ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN -> String.valueOf(random.nextBoolean());
      case TINYINT -> whole(8);
      case SMALLINT -> whole(16);
      case INT -> whole(32);
      case BIGINT -> whole(64);
      case FLOAT ->
          random.nextBoolean()
              ? String.valueOf((float) RandomValues.floating(random))
              : RandomValues.decimal(random, 12, random.nextInt(12)).toPlainString();
      case DOUBLE ->
          random.nextBoolean()
              ? String.valueOf(RandomValues.floating(random))
              : RandomValues.decimal(random, 22, random.nextInt(22)).toPlainString();
      case DECIMAL ->
          RandomValues.decimal(random, type.size() - type.scale() - 1, random.nextInt(14))
              .toString();
      case BINARY ->
          quote(Base64.getEncoder().encodeToString(RandomValues.bytes(random, random.nextInt(20))));
      case DATE -> quote(RandomValues.time(random).toLocalDate().toString());
      case TIMESTAMP -> quote(RandomValues.time(random).toString());
      case ARRAY -> "[" + space() + several(() -> value(type.children().get(0))) + "]";
      case MAP ->
          "{"
              + space()
              + several(
                  () ->
                      member(
                          random.nextBoolean()
                              ? "k" + random.nextInt(3)
                              : RandomValues.text(random),
                          value(type.children().get(1))))
              + "}";
      case STRUCT -> object(type);
      default -> quote(RandomValues.text(random));
    };
  }

  private String several(Supplier<String> item) {
    return Stream.generate(item)
        .limit(random.nextInt(random.nextInt(20) == 0 ? 24 : 4))
        .collect(joining(","));
  }

  private String whole(int bits) {
    return RandomValues.whole(random, bits)
        + List.of("", "", "", "", ".0", "e0", ".000E+0").get(random.nextInt(7));
  }

  private String quote(String text) {
    boolean escapeAll = random.nextInt(10) == 0;
    StringBuilder json = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int simple = "\"\\\n\t".indexOf(c);
      if (escapeAll || (c < ' ' && simple < 0)) {
        json.append(String.format("\\u%04X", (int) c));
      } else if (simple >= 0) {
        json.append('\\').append("\"\\nt".charAt(simple));
      } else {
        json.append(c);
      }
    }
    return json.append('"').toString();
  }

  private String space() {
    return random.nextInt(6) > 0
        ? ""
        : List.of(" ", "\t", "  ", "\n", "\r\n").get(random.nextInt(multiline ? 5 : 3));
  }
}
