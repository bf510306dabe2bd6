package io.propolis.core.io;

import io.propolis.core.text.Excerpt;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** A file on any of Hadoop's file systems. */
public final class HadoopFile implements ByteSource {
  private static final Pattern PLAIN_NAME =
      Pattern.compile("[^.]*\\d|.*\\.(json|jsonl|ndjson|avro|log|txt)");

  private final Path path;
  private final Configuration conf;
  private final FileSystems fileSystems;

  public HadoopFile(Path path, Configuration conf) {
    this(path, conf, FileSystems.under(conf));
  }

  public HadoopFile(Path path, Configuration conf, FileSystems fileSystems) {
    this.fileSystems = fileSystems;
    this.path = path;
    this.conf = conf;
  }

  @Override
  public String name() {
    return Excerpt.printable(path.toString());
  }

  @Override
  public InputStream openAt(long offset) throws IOException {
    FSDataInputStream in = fileSystems.of(path).open(path);
    return Closing.onFailure(
        in,
        () -> {
          if (offset > 0) {
            in.seek(offset);
          }
          return in;
        });
  }

  @Override
  public @Nullable CompressionCodec codec() {
    // Finding the installed codecs takes longer than reading a small file.
    return PLAIN_NAME.matcher(path.getName()).matches()
        ? null
        : new CompressionCodecFactory(conf).getCodec(path);
  }
}
