package io.propolis.pxf.table;

import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import io.propolis.core.table.Spelling;
import io.propolis.core.text.Excerpt;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses a column list as it stands in a CREATE EXTERNAL TABLE, for trying a table with no
 * database.
 */
public final class PgDdl {
  /** The catalog's name, the OIDs of the type and its array, and the other spellings. */
  private static final String[][] TYPES = {
    {"bool", "16", "1000", "boolean"},
    {"int2", "21", "1005", "smallint"},
    {"int4", "23", "1007", "int", "integer"},
    {"int8", "20", "1016", "bigint"},
    {"float4", "700", "1021", "real"},
    {"float8", "701", "1022", "double precision", "float"},
    {"numeric", "1700", "1231", "decimal"},
    {"text", "25", "1009"},
    {"varchar", "1043", "1015", "character varying"},
    {"bpchar", "1042", "1014", "char", "character"},
    {"bytea", "17", "1001"},
    {"date", "1082", "1182"},
    {"time", "1083", "1183", "time without time zone"},
    {"timestamp", "1114", "1115", "timestamp without time zone"},
    {"timestamptz", "1184", "1185", "timestamp with time zone"},
    {"uuid", "2950", "2951"},
    {"json", "114", "199"},
    {"jsonb", "3802", "3807"},
    {"interval", "1186", "1187"},
    {"inet", "869", "1041"},
    {"box", "603", "1020"},
  };

  private static final Pattern COLUMN =
      Pattern.compile(
          "\\s*(?:\"(?<quoted>(?:[^\"]|\"\")++)\"|(?<bare>[\\p{L}_][\\p{L}\\p{N}_$]*))\\s+(?<type>[\\w"
              + " ]+)(?:\\((?<modifiers>\\s*[0-9]{1,8}\\s*(?:,\\s*[0-9]{1,8}\\s*)?)\\)(?<more>[\\w"
              + " ]*))?(?<array>\\[])*\\s*(?:,|$)");

  /** A column as the database would describe it to the agent. */
  public static final class Declared {
    public final String name;
    public final int oid;
    public final String typeName;
    public final List<Integer> modifiers;

    private Declared(String name, int oid, String typeName, List<Integer> modifiers) {
      this.name = name;
      this.oid = oid;
      this.typeName = typeName;
      this.modifiers = modifiers;
    }

    public PgColumn toColumn() {
      return new PgColumn(name, oid, typeName, modifiers, true);
    }
  }

  private PgDdl() {}

  public static List<Declared> parse(String list) {
    List<Declared> columns = new ArrayList<>();
    Matcher column = COLUMN.matcher(list);
    for (int at = 0; at < list.length() || columns.isEmpty(); at = column.end()) {
      if (!column.region(at, list.length()).lookingAt()) {
        throw new TableException(
            "Expected a column's name and type at: " + Excerpt.of(list.substring(at)));
      }
      columns.add(declared(column));
    }
    return columns;
  }

  private static Declared declared(Matcher column) {
    String name =
        column.group("bare") != null
            ? column.group("bare").toLowerCase(Locale.ROOT)
            : column.group("quoted").replace("\"\"", "\"");
    String spelled =
        (column.group("type") + " " + Objects.toString(column.group("more"), ""))
            .trim()
            .replaceAll("\\s+", " ")
            .toLowerCase(Locale.ROOT);
    String[] type =
        Arrays.stream(TYPES)
            .filter(names -> Arrays.asList(names).contains(spelled))
            .findFirst()
            .orElseThrow(
                () ->
                    new TableException(
                        "Unknown type "
                            + Excerpt.of(spelled)
                            + ". Did you mean "
                            + Spelling.nearest(
                                spelled,
                                Arrays.stream(TYPES).flatMap(Arrays::stream).collect(toList()))
                            + "?"));
    String given =
        column.group("modifiers") != null
            ? column.group("modifiers")
            : spelled.matches("char(acter)?") ? "1" : null;
    List<Integer> modifiers =
        given == null
            ? Collections.emptyList()
            : Arrays.stream(given.split(",", -1))
                .map(number -> Integer.valueOf(number.trim()))
                .collect(toList());
    boolean array = column.group("array") != null;
    return new Declared(
        name, Integer.parseInt(type[array ? 2 : 1]), (array ? "_" : "") + type[0], modifiers);
  }
}
