package io.propolis.core.io;

import static java.util.stream.Collectors.toList;

import io.propolis.core.text.Excerpt;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** A file on any of Hadoop's file systems. */
public final class HadoopFile implements ByteSource {
  /** By the setting that lists codecs. Finding them takes longer than reading a small file. */
  private static final Map<String, List<String>> CODEC_EXTENSIONS = new ConcurrentHashMap<>();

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
    List<String> extensions =
        CODEC_EXTENSIONS.computeIfAbsent(
            conf.get(CommonConfigurationKeys.IO_COMPRESSION_CODECS_KEY, ""),
            setting -> codecExtensions());
    String name = path.getName().toLowerCase(Locale.ROOT);
    return extensions.stream().anyMatch(name::endsWith)
        ? new CompressionCodecFactory(conf).getCodec(path)
        : null;
  }

  private List<String> codecExtensions() {
    return CompressionCodecFactory.getCodecClasses(conf).stream()
        .map(
            type ->
                ReflectionUtils.newInstance(type, conf)
                    .getDefaultExtension()
                    .toLowerCase(Locale.ROOT))
        .collect(toList());
  }
}
