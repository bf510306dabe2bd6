package io.propolis.core.io;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the data files that a path names: not the empty ones, nor those whose names start with _ or
 * a dot.
 */
public final class FileLister {
  /** Says whether a file or folder is wanted, and throws for one that is forbidden. */
  public interface Guard {
    boolean admits(FileStatus found) throws IOException;
  }

  private final FileSystems fileSystems;
  private final Guard guard;

  public FileLister(Configuration conf) {
    this(conf, found -> true);
  }

  public FileLister(Configuration conf, Guard guard) {
    this(FileSystems.under(conf), guard);
  }

  public FileLister(FileSystems fileSystems, Guard guard) {
    this.fileSystems = fileSystems;
    this.guard = guard;
  }

  public static boolean isVisible(Path path) {
    return !path.getName().startsWith("_") && !path.getName().startsWith(".");
  }

  /**
   * The files and folders that a glob matches, none inside another, or null if there are none at
   * all. A hidden one counts only if it is named in full.
   */
  public @Nullable List<FileStatus> match(Path glob) throws IOException {
    FileStatus[] matches = fileSystems.of(glob).globStatus(glob);
    if (matches == null || matches.length == 0) {
      return null;
    }
    // Braces can match a file twice, or both it and its folder.
    Map<Path, FileStatus> kept = new LinkedHashMap<>();
    for (FileStatus match : matches) {
      if (match.getPath().getName().equals(glob.getName()) || isVisible(match.getPath())) {
        kept.put(match.getPath(), match);
      }
    }
    return kept.values().stream()
        .filter(match -> !isInsideAny(match.getPath(), kept.keySet()))
        .collect(toList());
  }

  private static boolean isInsideAny(Path path, Set<Path> folders) {
    Path parent = path.getParent();
    return parent != null && (folders.contains(parent) || isInsideAny(parent, folders));
  }

  /**
   * Visits a file, or all under a folder, for as long as the visitor answers true. Says whether it
   * did.
   */
  public boolean walk(FileStatus found, Predicate<FileStatus> visitor) throws IOException {
    if (!guard.admits(found)) {
      return true;
    }
    if (!found.isDirectory()) {
      return found.getLen() == 0 || visitor.test(found);
    }
    for (FileStatus child :
        fileSystems.of(found.getPath()).listStatus(found.getPath(), FileLister::isVisible)) {
      if (!walk(child, visitor)) {
        return false;
      }
    }
    return true;
  }
}
