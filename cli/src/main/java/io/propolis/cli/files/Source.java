package io.propolis.cli.files;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Scratch;
import io.propolis.core.DataException;
import io.propolis.core.compress.Content;
import io.propolis.core.compress.FileKind;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.FileLister;
import io.propolis.core.io.HadoopFile;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** The files that a command's paths name, which are all JSON or all Avro. */
public final class Source {
  private static final String STANDARD_INPUT = "-";

  /** A file that is not empty. */
  public record DataFile(Path path, long length, ByteSource bytes) {}

  private final Configuration conf = new Configuration();
  private final SortedMap<Path, DataFile> files = new TreeMap<>();
  private final FileLister lister = new FileLister(conf);
  private final List<Path> named = new ArrayList<>();
  private boolean avro;
  private boolean piped;

  private Source() {
    // Without checksum files, which would also rule out names with a colon.
    conf.set("fs.file.impl", RawLocalFileSystem.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    conf.setInt("ipc.client.connect.max.retries.on.timeouts", 1);
  }

  public static Source of(List<String> paths) throws IOException {
    Source source = new Source();
    for (String path : paths) {
      source.add(path);
    }
    if (source.files.isEmpty()) {
      throw new Failure("there is no data in " + String.join(" ", paths));
    }
    Map<Boolean, DataFile> byFormat = new HashMap<>();
    for (DataFile file : source.files.values()) {
      isAvro(file).ifPresent(avro -> byFormat.putIfAbsent(avro, file));
    }
    if (byFormat.size() > 1) {
      throw new Failure(
          "one is Avro and one is not: "
              + byFormat.values().stream()
                  .map(file -> file.bytes().name())
                  .collect(joining(" and ")));
    }
    source.avro = byFormat.containsKey(true);
    return source;
  }

  /** Empty for a file that cannot be decompressed, which whoever reads it will report. */
  private static Optional<Boolean> isAvro(DataFile file) throws IOException {
    try (Content content = Content.open(file.bytes())) {
      return Optional.of(content.kind() == FileKind.AVRO);
    } catch (DataException e) {
      return Optional.empty();
    }
  }

  private void add(String given) throws IOException {
    if (given.isEmpty()) {
      throw new Failure("a path is empty");
    }
    File local = new File(given).getAbsoluteFile();
    if (given.equals(STANDARD_INPUT)
        || (local.exists() && !local.isFile() && !local.isDirectory())) {
      spool(given);
      return;
    }
    Path path =
        given.matches("[A-Za-z][\\w+.-]*:/.*")
            ? new Path(given)
            : new Path(local.toURI().normalize());
    List<FileStatus> matches =
        local.exists() ? List.of(path.getFileSystem(conf).getFileStatus(path)) : lister.match(path);
    if (matches == null) {
      throw new Failure("no such file or folder: " + given);
    }
    for (FileStatus match : matches) {
      named.add(match.getPath());
      lister.walk(
          match,
          file -> {
            files.put(
                file.getPath(),
                new DataFile(file.getPath(), file.getLen(), new HadoopFile(file.getPath(), conf)));
            return true;
          });
    }
  }

  /**
   * A pipe goes to a file first, because finding the columns and reading the rows are two passes.
   */
  private void spool(String given) throws IOException {
    InputStream in = given.equals(STANDARD_INPUT) ? System.in : new FileInputStream(given);
    java.nio.file.Path copy = Scratch.folder().resolve("input");
    long length = Files.copy(in, copy);
    Path path = new Path(copy.toUri());
    piped = true;
    named.add(path);
    if (length > 0) {
      files.put(
          path,
          new DataFile(
              path,
              length,
              new Renamed(
                  new HadoopFile(path, conf),
                  given.equals(STANDARD_INPUT) ? "standard input" : given)));
    }
  }

  private record Renamed(ByteSource file, String name) implements ByteSource {
    @Override
    public InputStream openAt(long offset) throws IOException {
      return file.openAt(offset);
    }

    @Override
    public @Nullable CompressionCodec codec() {
      return file.codec();
    }
  }

  public Collection<DataFile> files() {
    return files.values();
  }

  public long bytes() {
    return files.values().stream().mapToLong(DataFile::length).sum();
  }

  public boolean isAvro() {
    return avro;
  }

  public boolean isPiped() {
    return piped;
  }

  public Configuration conf() {
    return conf;
  }

  /** The deepest folder that has all that was named, short of any folder that is a partition. */
  public Path folder() {
    Path folder =
        named.size() == 1 && !files.containsKey(named.get(0)) ? named.get(0) : parentOfAll();
    while (named.size() > 1 && folder.getName().contains("=")) {
      folder = folder.getParent();
    }
    return folder;
  }

  private Path parentOfAll() {
    for (Path folder = named.get(0).getParent(); folder != null; folder = folder.getParent()) {
      String prefix = folder.toString().replaceFirst("/?$", "/");
      if (named.stream().allMatch(path -> path.toString().startsWith(prefix))) {
        return folder;
      }
    }
    throw new Failure("the paths are on different file systems, and a table has one location");
  }

  /** Whether {@link #folder} has exactly these files. */
  public boolean fillsFolder() throws IOException {
    Path folder = folder();
    return files.keySet().stream().allMatch(FileLister::isVisible)
        && lister.walk(
            folder.getFileSystem(conf).getFileStatus(folder),
            file -> files.containsKey(file.getPath()));
  }

  /** The folders between {@link #folder} and a file. */
  public List<String> foldersAbove(DataFile file) {
    List<String> names = new ArrayList<>();
    for (Path parent = file.path().getParent();
        parent.depth() > folder().depth();
        parent = parent.getParent()) {
      names.add(0, parent.getName());
    }
    return names;
  }

  /**
   * The same files as all that a table's location holds. Local ones are linked into a temporary
   * folder for that.
   */
  public Source inFolderOfItsOwn() throws IOException {
    if (!"file".equals(folder().toUri().getScheme())) {
      if (files.size() > 1 && !fillsFolder()) {
        throw new Failure(
            "a table reads a whole folder or one file, and " + folder() + " has other files too");
      }
      return this;
    }
    // Hive takes some characters in a path for a glob or a list.
    if (!piped
        && fillsFolder()
        && files.keySet().stream()
            .noneMatch(path -> path.toUri().getPath().matches(".*[:,\\\\*?{}\\[\\]].*"))) {
      return this;
    }
    java.nio.file.Path links = Scratch.folder();
    int number = 0;
    for (DataFile file : files.values()) {
      java.nio.file.Path folder =
          Files.createDirectories(links.resolve(String.join("/", foldersAbove(file))));
      Files.createSymbolicLink(
          folder.resolve(
              String.format(
                  Locale.ROOT,
                  "%06d-%s",
                  ++number,
                  file.path().getName().replaceAll("[^\\w.-]", "_"))),
          java.nio.file.Path.of(file.path().toUri()));
    }
    return of(List.of(links.toString()));
  }

  public String suggestName() {
    String name =
        piped
            ? "data"
            : (named.size() == 1 ? named.get(0) : folder())
                .getName()
                .replaceFirst("(?<=.)\\..*", "");
    return Names.legal(name, "data");
  }
}
