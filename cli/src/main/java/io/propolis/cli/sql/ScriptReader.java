package io.propolis.cli.sql;

import static java.util.Objects.requireNonNull;

import io.propolis.cli.console.Failure;
import io.propolis.embedded.SqlScript;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads scripts and those that they SOURCE, so that a missing one is found before Hive starts. */
public final class ScriptReader {
  private static final Pattern SOURCE = Pattern.compile("(?is)source\\s+(['\"]?)(.+)\\1");

  /** A statement, and where it stands as a prefix for its errors. */
  public record Step(String sql, String place, boolean printsRows) {
    /** For statements that the user has not written. */
    public Step silent() {
      return new Step(sql, place, false);
    }
  }

  private final List<Step> steps = new ArrayList<>();
  private final Set<Path> open = new HashSet<>();

  private ScriptReader() {}

  public static List<Step> ofFile(Path script) throws IOException {
    ScriptReader reader = new ScriptReader();
    reader.readFile(script);
    return reader.steps;
  }

  /** The folder of such text is the working one. */
  public static List<Step> ofText(String sql) throws IOException {
    ScriptReader reader = new ScriptReader();
    reader.readText(sql, Path.of("").toAbsolutePath(), line -> "");
    return reader.steps;
  }

  private void readFile(Path script) throws IOException {
    if (!Files.exists(script) || Files.isDirectory(script)) {
      throw new Failure("no such script: " + script);
    }
    Path absolute = script.toAbsolutePath().normalize();
    if (!open.add(absolute)) {
      throw new Failure(script + " runs itself");
    }
    try {
      readText(
          Files.readString(script),
          requireNonNull(absolute.getParent()),
          line -> script + ":" + line + ": ");
    } catch (CharacterCodingException e) {
      throw new Failure(script + " is not UTF-8");
    }
    open.remove(absolute);
  }

  private void readText(String text, Path folder, IntFunction<String> place) throws IOException {
    for (SqlScript.Statement statement : SqlScript.split(text, folder.toString())) {
      Matcher source = SOURCE.matcher(statement.sql());
      if (source.matches()) {
        readFile(
            folder.resolve(
                source.group(2).replace(SqlScript.escape(folder.toString()), folder.toString())));
      } else {
        steps.add(new Step(statement.sql(), place.apply(statement.line()), true));
      }
    }
  }
}
