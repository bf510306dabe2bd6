package io.propolis.core.io;

import io.propolis.core.text.Excerpt;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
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
  /** By the codec's class name. */
  private static final Map<String, String> CODEC_EXTENSIONS = new ConcurrentHashMap<>();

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
    // Hadoop's factory takes longer than reading a small file, and fails if any listed codec is
    // missing, as a cluster's LZO is on a client.
    String name = path.getName().toLowerCase(Locale.ROOT);
    return loadableCodecs().map(this::extensionOf).anyMatch(name::endsWith)
        ? new CompressionCodecFactory(conf).getCodec(path)
        : null;
  }

  private Stream<Class<?>> loadableCodecs() {
    return Stream.<Class<?>>concat(
        CompressionCodecFactory.getCodecClasses(new Configuration(false)).stream(),
        Stream.of(conf.getTrimmedStrings(CommonConfigurationKeys.IO_COMPRESSION_CODECS_KEY))
            .map(conf::getClassByNameOrNull)
            .filter(Objects::nonNull));
  }

  private String extensionOf(Class<?> codec) {
    return CODEC_EXTENSIONS.computeIfAbsent(
        codec.getName(),
        name ->
            ReflectionUtils.newInstance(codec.asSubclass(CompressionCodec.class), conf)
                .getDefaultExtension()
                .toLowerCase(Locale.ROOT));
  }
}
