package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** The HDFS that all hosts share. It runs in the tests' JVM, on loopback. */
final class Hdfs {
  static final int SMALL_BLOCK = 64 << 10;
  static final FileSystem FILES = start();

  private Hdfs() {}

  private static FileSystem start() {
    try {
      Configuration conf = new Configuration();
      conf.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, Project.freshFolder("hdfs").toString());
      conf.setLong("dfs.namenode.fs-limits.min-block-size", SMALL_BLOCK);
      Realm.settings().forEach(conf::set);
      // By the name that YARN knows, or Tez would wait for a container next to the data.
      return new MiniDFSCluster.Builder(conf)
          .hosts(new String[] {"localhost"})
          .build()
          .getFileSystem();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void write(String path, byte[] content) throws IOException {
    try (OutputStream out = FILES.create(new Path(path), true, 4096, (short) 1, SMALL_BLOCK)) {
      out.write(content);
    }
  }

  /** Single quotes stand for double ones. */
  static void write(String path, String json) throws IOException {
    write(path, json.replace('\'', '"').getBytes(UTF_8));
  }

  /** Copies a local folder to the same path. */
  static void mirror(java.nio.file.Path folder) throws IOException {
    if (!FILES.exists(new Path(folder.toString()))) {
      FILES.copyFromLocalFile(new Path(folder.toUri()), new Path(folder.toString()));
    }
  }

  /** The data files under a folder, by name. */
  static Map<String, byte[]> read(String folder) throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (RemoteIterator<LocatedFileStatus> found = FILES.listFiles(new Path(folder), true);
        found.hasNext(); ) {
      Path path = found.next().getPath();
      if (!path.toString().contains("/.") && !path.getName().startsWith("_")) {
        try (InputStream in = FILES.open(path)) {
          files.put(path.toString(), in.readAllBytes());
        }
      }
    }
    return files;
  }
}
