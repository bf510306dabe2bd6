package io.propolis.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Terminal;
import io.propolis.embedded.SqlScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.TerminalBuilder;

/** Takes statements from a person until they leave. A statement that fails ends only itself. */
public final class Prompt {
  private static final Pattern LEAVE = Pattern.compile("(?i)\\s*(exit|quit|\\\\q)\\s*;?\\s*");

  private final SqlRunner hive;

  public Prompt(SqlRunner hive) {
    this.hive = hive;
  }

  public void run() throws IOException {
    try (org.jline.terminal.Terminal terminal =
        TerminalBuilder.builder().system(true).encoding(UTF_8).build()) {
      LineReader lines =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .parser(Prompt::parse)
              .variable(LineReader.HISTORY_FILE, historyFile())
              .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .option(LineReader.Option.INSERT_TAB, true)
              .build();
      Terminal.note("end a statement with a semicolon, and leave with Ctrl-D");
      for (String text = read(lines); !LEAVE.matcher(text).matches(); text = read(lines)) {
        try {
          hive.run(ScriptReader.ofText(text));
        } catch (Failure e) {
          Terminal.note(String.valueOf(e.getMessage()));
        }
      }
    }
  }

  private static String read(LineReader lines) {
    try {
      return lines.readLine("propolis> ");
    } catch (UserInterruptException e) {
      return "";
    } catch (EndOfFileException e) {
      return "exit";
    }
  }

  private static ParsedLine parse(String text, int cursor, Parser.ParseContext context) {
    if (context == Parser.ParseContext.ACCEPT_LINE
        && SqlScript.isUnfinished(text)
        && !LEAVE.matcher(text).matches()) {
      throw new EOFError(-1, cursor, "The statement goes on");
    }
    return new DefaultParser().parse(text, cursor, Parser.ParseContext.COMPLETE);
  }

  /** Statements may hold secrets, so only their writer can enter its folder. */
  private static Path historyFile() throws IOException {
    String state = System.getenv("XDG_STATE_HOME");
    Path folder =
        (state == null || state.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".local", "state")
                : Path.of(state))
            .resolve("propolis");
    return Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
        .resolve("history");
  }
}
