package io.propolis.pxf.files;

import io.propolis.core.TableException;
import io.propolis.core.io.Folders;
import io.propolis.core.text.Excerpt;
import io.propolis.pxf.table.ExternalTable;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Turns the paths in DDL into those of the server's file system, and keeps them under its base
 * path.
 */
public final class ServerPaths {
  private static final String BASE_PATH = "pxf.fs.basePath";

  private final Configuration conf;
  private final String prefix;

  /**
   * With no base path, an object store's bucket comes from the DDL, and there is no one folder to
   * stay in.
   */
  private final @Nullable Path base;

  public ServerPaths(ExternalTable table) {
    conf = table.conf();
    URI server = FileSystem.getDefaultUri(conf);
    boolean local = "file".equals(server.getScheme());
    // A stock name has its scheme in its profile. Ours go by the server's settings.
    String named =
        table.scheme() == null && local && !table.isStock()
            ? ObjectStore.schemeOf(conf)
            : table.scheme();
    String scheme = named == null ? server.getScheme() : named;
    String folder = conf.getTrimmed(BASE_PATH, "");
    if (!local && !server.getScheme().equalsIgnoreCase(scheme)) {
      throw new TableException(
          "The profile is for "
              + scheme
              + ", but the server's file system is "
              + server.getScheme());
    }
    if ("file".equalsIgnoreCase(scheme) && folder.isEmpty()) {
      throw new TableException(
          "To use local files, set " + BASE_PATH + " in the server's pxf-site.xml");
    }
    String root =
        "file".equalsIgnoreCase(scheme)
            ? "file:///"
            : local ? scheme + "://" : server.toString().replaceAll("/*$", "") + "/";
    String trimmed = folder.replaceAll("^/+|/+$", "");
    prefix = root + (trimmed.isEmpty() ? "" : trimmed + "/");
    base = trimmed.isEmpty() ? null : new Path(prefix);
  }

  /** The path may be a glob, whose matches must each be {@link #check}ed. */
  public Path resolve(String given) throws IOException {
    if (Arrays.asList(given.split("[/{},]", -1)).contains("..") || given.contains("$")) {
      throw new TableException(
          "The path " + Excerpt.of(given) + " is not allowed, as it holds .. or $");
    }
    Path path = new Path(prefix + given.replaceAll("^/+", ""));
    // A bucket alone would be the working folder in it.
    return check(path.toUri().getPath().isEmpty() ? new Path(path + "/") : path);
  }

  /** Refuses a path that a glob or a symbolic link has led out of the base path. */
  public Path check(Path path) throws IOException {
    if (base != null && !Folders.holds(base, path, conf)) {
      throw new TableException("The path leads out of the server's " + BASE_PATH);
    }
    return path;
  }
}
