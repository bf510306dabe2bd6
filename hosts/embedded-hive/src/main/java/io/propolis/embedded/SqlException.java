package io.propolis.embedded;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement has failed. The message is the cause, dug out of the host's layers of wrapping. */
public final class SqlException extends Exception {
  private static final long serialVersionUID = 1L;
  private static final Pattern OWN_ERROR =
      Pattern.compile(
          "io\\.propolis\\.core\\.\\w+Exception: (.*?)(, SQLState = .*)?$", Pattern.MULTILINE);
  private static final Pattern CAUSED_BY = Pattern.compile("(?m)^Caused by: (.*)");
  private static final Pattern WRAPPING =
      Pattern.compile("^(FAILED: |(\\w+\\.)*\\w*(Exception|Error)(: ?| |\\(message:))+");

  public SqlException(Throwable failure) {
    super(causeOf(failure), failure);
  }

  /** Tez reports a task's failure only as text, so the search is in the printed trace. */
  private static String causeOf(Throwable failure) {
    StringWriter printed = new StringWriter();
    failure.printStackTrace(new PrintWriter(printed));
    String trace = printed.toString();
    Matcher own = OWN_ERROR.matcher(trace);
    if (own.find()) {
      return own.group(1);
    }
    String cause = trace.substring(0, trace.indexOf('\n')).trim();
    for (Matcher deeper = CAUSED_BY.matcher(trace); deeper.find(); ) {
      if (!WRAPPING.matcher(deeper.group(1) + " ").replaceFirst("").trim().isEmpty()) {
        cause = deeper.group(1);
      }
    }
    String bare = WRAPPING.matcher(cause).replaceFirst("");
    return cause.contains("(message:") && bare.endsWith(")")
        ? bare.substring(0, bare.length() - 1)
        : bare;
  }
}
