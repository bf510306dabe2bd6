package io.propolis.cli.files;

import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Scratch;
import io.propolis.cli.console.Terminal;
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
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** The files that a command's paths name. */
public final class Source {
  private static final String STANDARD_INPUT = "-";
  private static final Pattern NOT_DATA =
      Pattern.compile(
          "(?i)(readme|licen[cs]e|changelog|notice)(\\.\\w+)?|(.*[._-])?schema\\.json|.*\\.(md|rst|avsc|avdl|avpr|sql|hql|ddl)");

  /** A file that is not empty. */
  public record DataFile(Path path, long length, ByteSource bytes) {}

  private final Configuration conf = settings();
  private final FileSystem localFiles = new RawLocalFileSystem();
  private final SortedMap<Path, DataFile> files = new TreeMap<>();
  private final List<Path> named = new ArrayList<>();
  private final List<GlobPattern> excluded;

  /** Every file and folder that was met, with data or without. */
  private final Set<Path> met = new HashSet<>();

  private @Nullable Path folder;
  private boolean avro;
  private boolean piped;
  private boolean globbed;

  private Source(List<String> excludes) throws IOException {
    localFiles.initialize(localFiles.getUri(), conf);
    excluded = excludes.stream().map(GlobPattern::new).toList();
  }

  /** Hadoop's settings for a command that a person waits for. */
  public static Configuration settings() {
    Configuration conf = new Configuration();
    // Without checksum files, which would also rule out names with a colon.
    conf.set("fs.file.impl", RawLocalFileSystem.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    conf.setInt("ipc.client.connect.max.retries.on.timeouts", 1);
    return conf;
  }

  /** The files must be all JSON or all Avro. */
  public static Source of(List<String> paths) throws IOException {
    return of(paths, List.of());
  }

  /** Leaves out the files and folders whose names match one of the globs in {@code excludes}. */
  public static Source of(List<String> paths, List<String> excludes) throws IOException {
    Source source = ofAnyKind(paths, excludes);
    source.noteStrangers();
    Map<Boolean, DataFile> byFormat = new HashMap<>();
    for (DataFile file : source.files.values()) {
      isAvro(file).ifPresent(avro -> byFormat.putIfAbsent(avro, file));
    }
    DataFile avro = byFormat.get(true);
    DataFile other = byFormat.get(false);
    if (avro != null && other != null) {
      throw new Failure(
          avro.bytes().name()
              + " is Avro and "
              + other.bytes().name()
              + " is not. "
              + howToLeaveOut(other));
    }
    source.avro = avro != null;
    return source;
  }

  public static Source ofAnyKind(List<String> paths, List<String> excludes) throws IOException {
    Source source = new Source(excludes);
    for (String path : paths) {
      source.add(path);
    }
    if (source.files.isEmpty()) {
      throw new Failure("there is no data in " + String.join(" ", paths));
    }
    return source;
  }

  static Source ofLinks(java.nio.file.Path links, Source original) throws IOException {
    Source source = ofAnyKind(List.of(links.toString()), List.of());
    source.avro = original.avro;
    return source;
  }

  /** An engine reads them as data too, so they are not left out unasked. */
  private void noteStrangers() {
    files.values().stream()
        .filter(file -> files.size() > 1 && NOT_DATA.matcher(file.path().getName()).matches())
        .collect(
            Collectors.toMap(
                file -> file.path().getName(), file -> file, (first, next) -> first, TreeMap::new))
        .values()
        .forEach(
            file ->
                Terminal.note(
                    file.bytes().name() + " does not look like data. " + howToLeaveOut(file)));
  }

  private static String howToLeaveOut(DataFile file) {
    return "--exclude '"
        + file.path().getName()
        + "' leaves it out here, and a _ in front of its name everywhere";
  }

  /** Hadoop's own search loads every file system there is, which takes longer than a small file. */
  private FileSystem fileSystemOf(Path path) throws IOException {
    return "file".equals(path.toUri().getScheme()) ? localFiles : path.getFileSystem(conf);
  }

  private boolean admits(FileStatus found) {
    met.add(found.getPath());
    return excluded.stream().noneMatch(glob -> glob.matches(found.getPath().getName()));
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
    FileLister lister = new FileLister(this::fileSystemOf, this::admits);
    List<FileStatus> matches =
        local.exists() ? List.of(fileSystemOf(path).getFileStatus(path)) : lister.match(path);
    if (matches == null) {
      throw new Failure("no such file or folder: " + given);
    }
    for (FileStatus match : matches) {
      named.add(match.getPath());
      globbed |= !match.getPath().toUri().getPath().equals(path.toUri().getPath());
      lister.walk(
          match,
          file -> {
            files.put(
                file.getPath(),
                new DataFile(
                    file.getPath(),
                    file.getLen(),
                    new HadoopFile(file.getPath(), conf, this::fileSystemOf)));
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
                  new HadoopFile(path, conf, this::fileSystemOf),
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
    if (folder == null) {
      Path common =
          named.size() == 1 && !files.containsKey(named.get(0)) ? named.get(0) : parentOfAll();
      while ((named.size() > 1 || globbed) && common.getName().contains("=")) {
        common = common.getParent();
      }
      folder = common;
    }
    return folder;
  }

  private Path parentOfAll() {
    for (Path above = named.get(0).getParent(); above != null; above = above.getParent()) {
      String prefix = above.toString().replaceFirst("/?$", "/");
      if (named.stream().allMatch(path -> path.toString().startsWith(prefix))) {
        return above;
      }
    }
    throw new Failure("the paths are on different file systems, and a table has one location");
  }

  /** Whether {@link #folder} has exactly these files. */
  public boolean fillsFolder() throws IOException {
    return files.keySet().stream().allMatch(FileLister::isVisible)
        && new FileLister(this::fileSystemOf, found -> true)
            .walk(
                fileSystemOf(folder()).getFileStatus(folder()),
                file -> files.containsKey(file.getPath()));
  }

  /** Whether an empty file, such as an object store's marker, or a folder with no data was met. */
  public boolean hasEmptyEntries() {
    Set<Path> empty = new HashSet<>(met);
    for (Path file : files.keySet()) {
      for (Path path = file; path != null; path = path.getParent()) {
        empty.remove(path);
      }
    }
    return !empty.isEmpty();
  }

  /** Whether the one path is an Avro schema file, and not data. */
  public boolean isSchemaFile() {
    return files.size() == 1
        && files.firstKey().equals(named.get(0))
        && named.get(0).getName().toLowerCase(Locale.ROOT).endsWith(".avsc");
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

  public String suggestName() {
    String name =
        piped
            ? "data"
            : (named.size() == 1 ? named.get(0) : folder())
                .getName()
                .replaceFirst("(?<=.)\\..*", "");
    return Names.ascii(name, "data");
  }
}
