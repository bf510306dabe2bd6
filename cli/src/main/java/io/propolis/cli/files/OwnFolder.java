package io.propolis.cli.files;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** Makes some files all that a table's location holds, by linking local ones into a new folder. */
public final class OwnFolder {
  /** Hive takes these in a path for a glob, a list or a scheme. */
  private static final Pattern SPECIAL = Pattern.compile("[:,\\\\*?{}\\[\\]]");

  private OwnFolder() {}

  /** Gives the source itself where that will do. */
  public static Source of(Source source) throws IOException {
    if (!"file".equals(source.folder().toUri().getScheme())) {
      if (source.files().size() > 1 && !source.fillsFolder()) {
        throw new Failure(
            "a table reads a whole folder or one file, and "
                + source.folder()
                + " has other files too");
      }
      return source;
    }
    if (!source.isPiped()
        && source.fillsFolder()
        && source.files().stream()
            .noneMatch(file -> SPECIAL.matcher(file.path().toUri().getPath()).find())) {
      return source;
    }
    Path links = Scratch.folder();
    int number = 0;
    for (Source.DataFile file : source.files()) {
      // A partition's value is the same in these escapes.
      String above =
          SPECIAL
              .matcher(String.join("/", source.foldersAbove(file)))
              .replaceAll(
                  found -> String.format(Locale.ROOT, "%%%02X", (int) found.group().charAt(0)));
      String name =
          String.format(
              Locale.ROOT, "%06d-%s", ++number, file.path().getName().replaceAll("[^\\w.-]", "_"));
      Files.createSymbolicLink(
          Files.createDirectories(links.resolve(above)).resolve(name),
          Path.of(file.path().toUri()));
    }
    return Source.ofLinks(links, source);
  }
}
