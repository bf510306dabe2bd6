package io.propolis.cli.console;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.hadoop.fs.FileUtil;

/** Temporary folders, which are gone when the command ends or is interrupted. */
public final class Scratch {
  private static final Queue<Path> FOLDERS = new ConcurrentLinkedQueue<>();

  private Scratch() {}

  public static Path folder() throws IOException {
    if (FOLDERS.isEmpty()) {
      Runtime.getRuntime().addShutdownHook(new Thread(Scratch::deleteAll));
    }
    Path folder = Files.createTempDirectory("propolis");
    FOLDERS.add(folder);
    return folder;
  }

  public static void deleteAll() {
    FOLDERS.forEach(folder -> FileUtil.fullyDelete(folder.toFile()));
  }
}
