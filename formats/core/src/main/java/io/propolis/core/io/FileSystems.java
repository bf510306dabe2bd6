package io.propolis.core.io;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Gives the file system of a path. */
public interface FileSystems {
  FileSystem of(Path path) throws IOException;

  static FileSystems under(Configuration conf) {
    return path -> path.getFileSystem(conf);
  }
}
