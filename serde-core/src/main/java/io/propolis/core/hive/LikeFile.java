package io.propolis.core.hive;

import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import io.propolis.core.infer.InferredTable;
import io.propolis.core.infer.SqlNames;
import io.propolis.core.io.FileLister;
import io.propolis.core.io.HadoopFile;
import io.propolis.core.io.ListedFile;
import io.propolis.core.text.Excerpt;
import io.propolis.core.type.Column;
import io.propolis.core.type.ColumnType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/** The columns for CREATE TABLE LIKE FILE, which can set no property. */
public final class LikeFile {
  /** One format's inference. */
  public interface Inference {
    InferredTable of(List<ListedFile> files) throws IOException;
  }

  private LikeFile() {}

  /**
   * Takes a file, a folder or a glob. Throws unchecked exceptions, as Hive hides the message of any
   * other.
   */
  public static List<FieldSchema> columns(String path, Configuration conf, Inference inference) {
    InferredTable found;
    try {
      found = inference.of(list(path, conf)).ofAllFiles();
    } catch (IOException e) {
      throw new TableException("Cannot read " + Excerpt.printable(path) + ": " + e.getMessage());
    }
    ColumnType row = found.row().withScalars(ColumnType::nearestInHive);
    if (row.names().isEmpty()) {
      throw new TableException("There is no record with a key at " + Excerpt.printable(path));
    }
    if (found.hasMoreColumns()) {
      throw needsProperties("more keys than a table should have columns");
    }
    if (!found.properties().isEmpty()) {
      throw needsProperties("records whose keys are data");
    }
    checkNames(row);
    return Column.root(row).children().stream()
        .map(
            column ->
                new FieldSchema(
                    column.name().toLowerCase(Locale.ROOT),
                    column.type().toString().toLowerCase(Locale.ROOT),
                    null))
        .collect(toList());
  }

  private static List<ListedFile> list(String path, Configuration conf) throws IOException {
    FileLister lister = new FileLister(conf);
    List<FileStatus> matches = lister.match(new Path(path));
    if (matches == null) {
      throw new TableException("There is nothing at " + Excerpt.printable(path));
    }
    List<ListedFile> files = new ArrayList<>();
    for (FileStatus match : matches) {
      lister.walk(
          match,
          file -> files.add(new ListedFile(new HadoopFile(file.getPath(), conf), file.getLen())));
    }
    return files;
  }

  private static void checkNames(ColumnType type) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : type.names()) {
      if (!SqlNames.isLegal(name) || !taken.add(name)) {
        throw needsProperties(
            "the key " + Excerpt.of(name) + ", which cannot be a name of its own in Hive");
      }
    }
    type.children().forEach(LikeFile::checkNames);
  }

  private static TableException needsProperties(String why) {
    return new TableException(
        "The files have "
            + why
            + ". That takes a property, which LIKE FILE cannot set; propolis ddl prints the whole"
            + " statement");
  }
}
