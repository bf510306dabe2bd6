package io.propolis.pxf.write;

import io.propolis.pxf.files.ObjectStore;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Where a file is written before anyone may see it. Closing removes what is left of it. */
final class Staging implements Closeable {
  private final FileSystem fileSystem;
  private final Path hidden;
  private final OutputStream out;

  /** An object store renames by copying, so for one the file waits on the agent's disk. */
  private final java.nio.file.@Nullable Path local;

  Staging(FileSystem fileSystem, Path hidden) throws IOException {
    this.fileSystem = fileSystem;
    this.hidden = hidden;
    OutputStream remote = fileSystem.create(hidden, false);
    if (ObjectStore.holds(hidden)) {
      remote.close();
      local = Files.createTempFile("propolis-", ".tmp");
      out = Files.newOutputStream(local);
    } else {
      local = null;
      out = remote;
    }
  }

  OutputStream stream() {
    return out;
  }

  /** Takes a file whose stream is closed. */
  void publish(Path target) throws IOException {
    if (local != null) {
      try (OutputStream upload = fileSystem.create(target, false)) {
        Files.copy(local, upload);
      }
    } else if (fileSystem.exists(target) || !fileSystem.rename(hidden, target)) {
      throw new IOException("Cannot give the file its name, " + target);
    }
  }

  @Override
  @SuppressWarnings(
      "try") // The resources are there only to be closed, each whatever the others do.
  public void close() throws IOException {
    try (Closeable remote = () -> fileSystem.delete(hidden, false);
        Closeable copy = local == null ? null : () -> Files.deleteIfExists(local)) {
      out.close();
    }
  }
}
