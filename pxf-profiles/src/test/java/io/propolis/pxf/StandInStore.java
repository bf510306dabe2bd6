package io.propolis.pxf;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * An object store in a local folder, with a folder for each bucket. It has no rename, and an object
 * appears when it is closed.
 */
public final class StandInStore extends FileSystem {
  static final String ROOT = "stand.in.root";

  /** What opening a file fails with, if it is set. */
  static final String FAILURE = "stand.in.failure";

  private final RawLocalFileSystem disk = new RawLocalFileSystem();
  private URI bucket;

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    setConf(conf);
    bucket = URI.create(name.getScheme() + "://" + name.getAuthority());
    disk.initialize(URI.create("file:///"), conf);
  }

  private Path onDisk(Path path) throws IOException {
    if (getConf().get(FAILURE) != null) {
      throw new IOException("Failed on local exception", new IOException(getConf().get(FAILURE)));
    }
    return new Path(
        "file://"
            + getConf().get(ROOT)
            + "/"
            + bucket.getAuthority()
            + makeQualified(path).toUri().getPath());
  }

  @Override
  public URI getUri() {
    return bucket;
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return disk.open(onDisk(path));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    Path target = onDisk(path);
    if (!overwrite && disk.exists(target)) {
      throw new IOException(path + " exists");
    }
    return new FSDataOutputStream(
        new ByteArrayOutputStream() {
          @Override
          public void close() throws IOException {
            try (OutputStream out = disk.create(target)) {
              writeTo(out);
            }
          }
        },
        null);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) {
    throw new UnsupportedOperationException("append");
  }

  @Override
  public boolean rename(Path from, Path to) {
    throw new UnsupportedOperationException("rename");
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return disk.delete(onDisk(path), recursive);
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    List<FileStatus> children = new ArrayList<>();
    for (FileStatus child : disk.listStatus(onDisk(folder))) {
      children.add(getFileStatus(new Path(folder, child.getPath().getName())));
    }
    return children.toArray(FileStatus[]::new);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    FileStatus found = disk.getFileStatus(onDisk(path));
    return new FileStatus(
        found.getLen(),
        found.isDirectory(),
        1,
        0,
        found.getModificationTime(),
        makeQualified(path));
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) {
    return true;
  }

  @Override
  public Path getWorkingDirectory() {
    return new Path(bucket + "/user/agent");
  }

  @Override
  public void setWorkingDirectory(Path folder) {}
}
