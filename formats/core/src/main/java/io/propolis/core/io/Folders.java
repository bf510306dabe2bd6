package io.propolis.core.io;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Tells where a path really leads. */
public final class Folders {
  private Folders() {}

  /** Whether a path, which need not exist, is the folder or under it once links are followed. */
  public static boolean holds(Path folder, Path path, Configuration conf) throws IOException {
    return (actual(path, conf) + "/").startsWith(actual(folder, conf).replaceAll("/*$", "") + "/");
  }

  private static String actual(Path path, Configuration conf) throws IOException {
    FileSystem fileSystem = path.getFileSystem(conf);
    URI uri = fileSystem.makeQualified(path).toUri().normalize();
    if ("file".equals(uri.getScheme())) {
      return new File(uri.getPath()).getCanonicalPath();
    }
    // Other file systems have links only where this switch is on.
    if (FileSystem.areSymlinksEnabled()
        && fileSystem.supportsSymlinks()
        && fileSystem.exists(path)) {
      uri = fileSystem.resolvePath(path).toUri();
    }
    return uri.getAuthority() + uri.getPath();
  }
}
