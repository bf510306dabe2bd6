package io.propolis.avro.table;

import io.propolis.avro.value.RecentlyUsed;
import io.propolis.core.DataException;
import io.propolis.core.TableException;
import io.propolis.core.io.HadoopFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A folder that has each schema of a registry as {@code <id>.avsc}, and what was planned for the
 * latest ones. It belongs to one thread of one query, so no user gets what another has read.
 */
public final class SchemaFolder<T> {
  private static final int MAX_SCHEMAS = 256;
  private static final long MAX_CHARACTERS = 16 << 20;

  /** Hadoop's file systems that would fetch a URL, and the archive that can lie on one of them. */
  private static final Pattern FETCHING =
      Pattern.compile("org\\.apache\\.hadoop\\.(fs\\.(http\\.|s?ftp\\.|Har)|hdfs\\.web\\.).*");

  private static final class Planned<T> {
    final T plan;
    final int characters;

    Planned(T plan, int characters) {
      this.plan = plan;
      this.characters = characters;
    }
  }

  private final Path folder;
  private final Configuration conf;
  private final Function<Schema, T> planner;
  private final RecentlyUsed<Integer, Planned<T>> plans =
      new RecentlyUsed<>(MAX_SCHEMAS, MAX_CHARACTERS, planned -> planned.characters);
  private @Nullable T last;
  private int lastId;

  public SchemaFolder(String folder, Configuration conf, Function<Schema, T> planner) {
    this.folder = check(folder, conf);
    this.conf = conf;
    this.planner = planner;
  }

  public static String fileName(int id) {
    return id + ".avsc";
  }

  /** No error quotes the text, which may be a URL with a password in it. */
  private static Path check(String text, Configuration conf) {
    try {
      Path folder = new Path(text);
      String scheme = folder.toUri().getScheme();
      scheme = scheme != null ? scheme : FileSystem.getDefaultUri(conf).getScheme();
      if (!scheme.matches("(?i)https?")
          && !FETCHING.matcher(FileSystem.getFileSystemClass(scheme, conf).getName()).matches()) {
        return folder;
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new TableException("the folder of schemas is no path on a file system that Hadoop has");
    }
    throw new TableException(
        "the folder of schemas cannot be a URL. Copy the schemas to HDFS or an object store, as"
            + " `propolis registry pull` does");
  }

  public T of(int id) {
    if (last == null || id != lastId) {
      Planned<T> known = plans.get(id);
      last = (known != null ? known : load(id)).plan;
      lastId = id;
    }
    return last;
  }

  private Planned<T> load(int id) {
    Schema schema = read(id);
    return plans.add(id, new Planned<>(planner.apply(schema), schema.toString().length()));
  }

  private Schema read(int id) {
    HadoopFile file = new HadoopFile(new Path(folder, fileName(id)), conf);
    try {
      return SchemaFiles.read(file);
    } catch (TableException e) {
      if (e.getCause() instanceof FileNotFoundException) {
        throw new DataException(
            "the schema id "
                + id
                + " is unknown, as there is no "
                + file.name()
                + ". `propolis registry pull` fetches new schemas");
      }
      throw e;
    }
  }
}
