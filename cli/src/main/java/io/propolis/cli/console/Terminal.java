package io.propolis.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.text.Excerpt;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What is particular to printing for a person. */
public final class Terminal {
  /** Standard error as UTF-8, whatever is done to {@code System.err}. */
  public static final PrintStream ERR =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);

  private Terminal() {}

  /** The launcher finds this out, because Java cannot ask about one stream alone. */
  public static boolean isStandardOutput() {
    return Boolean.getBoolean("propolis.stdout.terminal");
  }

  public static boolean isStandardError() {
    return Boolean.getBoolean("propolis.stderr.terminal");
  }

  public static boolean isStandardInput() {
    return Boolean.getBoolean("propolis.stdin.terminal");
  }

  /** How many characters fit on a line of standard output, which is any number in a pipe. */
  public static int columns() {
    int columns = Integer.getInteger("propolis.stdout.columns", 0);
    return columns > 0 ? columns : Integer.MAX_VALUE;
  }

  /** Says something beside the command's result. */
  public static void note(String text) {
    ERR.println("propolis: " + printable(text));
  }

  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  /** Spells out control characters, which a terminal would obey. */
  public static String printable(@Nullable String text) {
    return Excerpt.printable(String.valueOf(text));
  }

  /** The columns that text takes up: none for an accent, and two for Chinese or an emoji. */
  public static int width(String text) {
    return text.codePoints().map(Terminal::width).sum();
  }

  /** Ends text that is too wide with an ellipsis. */
  public static String cut(String text, int columns) {
    if (width(text) <= columns) {
      return text;
    }
    int end = 0;
    for (int used = width(text.codePointAt(0));
        used < columns;
        used += width(text.codePointAt(end))) {
      end = text.offsetByCodePoints(end, 1);
    }
    return text.substring(0, end) + "…";
  }

  private static int width(int c) {
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        (c >= 0x1100 && c <= 0x115f)
            || (c >= 0x2e80 && c <= 0xa4cf)
            || (c >= 0xac00 && c <= 0xd7a3)
            || (c >= 0xf900 && c <= 0xfaff)
            || (c >= 0xff01 && c <= 0xff60)
            || (c >= 0x1f300 && c <= 0x3fffd);
    return wide ? 2 : 1;
  }
}
