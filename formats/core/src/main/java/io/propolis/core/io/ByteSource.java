package io.propolis.core.io;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** A file, or anything that can stand in for one. */
public interface ByteSource {
  /** What errors call it. */
  String name();

  InputStream openAt(long offset) throws IOException;

  /** The host's Hadoop codec for the file's name, if it has one. */
  @Nullable CompressionCodec codec();
}
