package io.propolis.core.time;

import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compiles a {@code java.time} pattern as people mean it: {@code yy} is 1969 to 2068, a field
 * between separators may have one digit, and with no day it is the first.
 */
final class TimePattern {
  private static final Pattern TOKEN = Pattern.compile("'[^']*'|([A-Za-z])\\1*|.", Pattern.DOTALL);
  private static final Pattern TWO_DIGITS = Pattern.compile("([MdHhkKms])\\1");
  private static final Pattern SEPARATOR = Pattern.compile("[-/.:, T]|'T'");
  private static final int FIRST_SHORT_YEAR = 1969;

  private TimePattern() {}

  /** Throws {@link IllegalArgumentException} with the reason. */
  static DateTimeFormatter compile(String pattern) {
    List<String> tokens = new ArrayList<>();
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      tokens.add(token.group());
    }
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    StringBuilder pending = new StringBuilder();
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      if (token.equals("yy") || token.equals("uu")) {
        builder
            .appendPattern(pending.toString())
            .appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR);
        pending.setLength(0);
      } else {
        boolean apart = separates(tokens, i - 1) && separates(tokens, i + 1);
        pending.append(apart && TWO_DIGITS.matcher(token).matches() ? token.substring(1) : token);
      }
    }
    builder.appendPattern(pending.toString()).parseDefaulting(ChronoField.ERA, 1);
    // Weeks, quarters and days of the year would disagree with a default.
    if (!has(tokens, "DEecFwWQqgY") && (has(tokens, "ML") || !has(tokens, "d"))) {
      builder
          .parseDefaulting(ChronoField.MONTH_OF_YEAR, 1)
          .parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
    }
    return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
  }

  private static boolean separates(List<String> tokens, int index) {
    return index < 0 || index == tokens.size() || SEPARATOR.matcher(tokens.get(index)).matches();
  }

  private static boolean has(List<String> tokens, String letters) {
    return tokens.stream().anyMatch(token -> letters.indexOf(token.charAt(0)) >= 0);
  }
}
