package io.propolis.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.io.ByteSource;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.compress.CompressionCodec;

/** A file of any size that takes no memory, and is read from its start. */
public record RepeatingFile(String head, String body, int times, String tail)
    implements ByteSource {
  @Override
  public String name() {
    return "generated";
  }

  @Override
  public InputStream openAt(long offset) {
    Stream<byte[]> parts =
        Stream.of(
                List.of(head.getBytes(UTF_8)),
                Collections.nCopies(times, body.getBytes(UTF_8)),
                List.of(tail.getBytes(UTF_8)))
            .flatMap(List::stream);
    return new SequenceInputStream(
        Collections.enumeration(parts.<InputStream>map(ByteArrayInputStream::new).toList()));
  }

  @Override
  public CompressionCodec codec() {
    return null;
  }
}
