package io.propolis.core.type;

import io.propolis.core.TableException;
import io.propolis.core.text.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses types in Hive's notation, as a metastore stores them and as people write them: in any
 * letter case, with spaces, and with backquotes around names. Names keep their case.
 */
public final class TypeParser {
  private static final int MAX_DEPTH = 1000;
  private static final int DEFAULT_PRECISION = 10;
  private static final Pattern WORDS = Pattern.compile("\\s*([A-Za-z_]+(?:\\s+[A-Za-z_]+){0,4})");
  private static final Pattern NUMBER = Pattern.compile("\\s*([0-9]{1,9})");
  private static final Pattern NAME =
      Pattern.compile("\\s*(?:`((?:[^`]|``)++)`|([^:,<>`]*[^:,<>`\\s]))");
  private static final Pattern ZONE = Pattern.compile("\\s*('[^']*')");

  private final String text;
  private int at;

  private TypeParser(String text) {
    this.text = text;
  }

  public static ColumnType parse(String type) {
    List<ColumnType> types = parseList(type);
    if (types.size() != 1) {
      throw new TableException("Not one type: " + Excerpt.of(type));
    }
    return types.get(0);
  }

  /** As in DDL, where names are lower case however they are written. */
  public static ColumnType parseWritten(String type) {
    return parse(type.toLowerCase(Locale.ROOT));
  }

  /** Takes types with commas, colons or semicolons between them. */
  public static List<ColumnType> parseList(String types) {
    List<ColumnType> list = new ArrayList<>();
    TypeParser parser = new TypeParser(types.trim());
    while (parser.at < parser.text.length()) {
      if (!list.isEmpty() && !parser.take(':') && !parser.take(';')) {
        parser.expect(',');
      }
      list.add(parser.type(0));
    }
    return list;
  }

  private ColumnType type(int depth) {
    if (depth > MAX_DEPTH) {
      throw wrong("no more than " + MAX_DEPTH + " levels");
    }
    int start = at;
    String name = match(WORDS, "a type").group(1).toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    switch (name) {
      case "boolean":
      case "tinyint":
      case "smallint":
      case "int":
      case "bigint":
      case "float":
      case "double":
      case "string":
      case "binary":
      case "date":
      case "timestamp":
      case "void":
        return ColumnType.of(Kind.valueOf(name.toUpperCase(Locale.ROOT)));
      case "timestamp_ntz":
        return ColumnType.time(Kind.TIMESTAMP, ColumnType.MICRO_DIGITS);
      case "integer":
        return ColumnType.of(Kind.INT);
      case "double precision":
        return ColumnType.of(Kind.DOUBLE);
      case "timestamp with local time zone":
        if (take('(')) {
          match(ZONE, "a zone");
          expect(')');
        }
        return ColumnType.of(Kind.TIMESTAMPTZ);
      case "decimal":
        return decimal();
      case "char":
        return sized(Kind.CHAR, ColumnType.MAX_CHAR);
      case "varchar":
        return sized(Kind.VARCHAR, ColumnType.MAX_VARCHAR);
      case "array":
      case "map":
      case "struct":
      case "uniontype":
        expect('<');
        ColumnType nested = nested(name, depth + 1);
        expect('>');
        return nested;
      case "interval_year_month":
      case "interval_day_time":
        throw new TableException("A column cannot have the type " + name + ". Cast it to string");
      default:
        at = start;
        throw wrong("a type");
    }
  }

  private ColumnType decimal() {
    if (!take('(')) {
      return ColumnType.decimal(DEFAULT_PRECISION, 0);
    }
    int precision = number(1, ColumnType.MAX_DECIMAL_PRECISION);
    int scale = take(',') ? number(0, precision) : 0;
    expect(')');
    return ColumnType.decimal(precision, scale);
  }

  private ColumnType sized(Kind kind, int max) {
    expect('(');
    int length = number(1, max);
    expect(')');
    return ColumnType.sized(kind, length);
  }

  private ColumnType nested(String kind, int depth) {
    if (kind.equals("array")) {
      return ColumnType.array(type(depth));
    }
    if (kind.equals("map")) {
      ColumnType key = type(depth);
      expect(',');
      return ColumnType.map(key, type(depth));
    }
    boolean struct = kind.equals("struct");
    List<String> names = new ArrayList<>();
    List<ColumnType> children = new ArrayList<>();
    for (boolean more = !text.startsWith(">", at); more; more = take(',')) {
      if (struct) {
        Matcher name = match(NAME, "a field's name");
        names.add(name.group(1) != null ? name.group(1).replace("``", "`") : name.group(2));
        expect(':');
      }
      children.add(type(depth));
    }
    return struct ? ColumnType.struct(names, children) : ColumnType.union(children);
  }

  private int number(int min, int max) {
    int start = at;
    String expected = "a number from " + min + " to " + max;
    int value = Integer.parseInt(match(NUMBER, expected).group(1));
    if (value < min || value > max) {
      at = start;
      throw wrong(expected);
    }
    return value;
  }

  private Matcher match(Pattern pattern, String expected) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      throw wrong(expected);
    }
    at = matcher.end();
    return matcher;
  }

  private boolean take(char wanted) {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private void expect(char wanted) {
    if (!take(wanted)) {
      throw wrong("'" + wanted + "'");
    }
  }

  private TableException wrong(String expected) {
    return new TableException(
        "Not a Hive type: expected "
            + expected
            + " at "
            + (at == text.length()
                ? "the end of " + Excerpt.of(text)
                : Excerpt.of(text.substring(at).trim())));
  }
}
