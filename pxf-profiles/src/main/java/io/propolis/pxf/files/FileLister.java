package io.propolis.pxf.files;

import io.propolis.core.TableException;
import io.propolis.core.text.Excerpt;
import io.propolis.pxf.table.ExternalTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Lists the files that a table's path or glob names. */
public final class FileLister {
  private FileLister() {}

  public static Listing list(ExternalTable table) throws IOException {
    ServerPaths paths = new ServerPaths(table);
    Path pattern = paths.resolve(table.source());
    FileStatus[] matches = pattern.getFileSystem(table.conf()).globStatus(pattern);
    Listing listing = new Listing(table.conf());
    if (matches == null || matches.length == 0) {
      if (table.options().isOn("IGNORE_MISSING_PATH")) {
        return listing;
      }
      throw new TableException(
          "There is nothing at "
              + Excerpt.printable(pattern.toString())
              + ". To read that as no rows, set IGNORE_MISSING_PATH=true");
    }
    // Braces can match a file twice, or both it and its folder.
    Set<Path> all = Arrays.stream(matches).map(FileStatus::getPath).collect(Collectors.toSet());
    Set<Path> added = new HashSet<>();
    for (FileStatus match : matches) {
      boolean named = match.getPath().getName().equals(pattern.getName());
      if ((named || Listing.isVisible(match.getPath()))
          && !isInsideAny(match.getPath(), all)
          && added.add(match.getPath())) {
        listing.add(match, null, paths::check);
      }
    }
    return listing;
  }

  private static boolean isInsideAny(Path path, Set<Path> folders) {
    Path parent = path.getParent();
    return parent != null && (folders.contains(parent) || isInsideAny(parent, folders));
  }
}
