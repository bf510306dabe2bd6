package io.propolis.core.compress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.propolis.core.io.ByteSource;
import io.propolis.core.io.Closing;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.regex.Pattern;
import org.apache.commons.compress.utils.ByteUtils;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds, from its start and decompressed. Compression is told by the first bytes, and
 * by the name only where a format has no magic.
 */
public final class Content extends PushbackInputStream {
  private static final Pattern TEXT_OF_JSON =
      Pattern.compile("\\xef\\xbb\\xbf|\\xff\\xfe|\\xfe\\xff|[\\s\\x1e]*([{\\[]|null|$)");
  private static final Pattern ZLIB = Pattern.compile("x[\\x01\\x9c\\xda]");

  private final @Nullable String compression;
  private String head = "";

  private Content(InputStream in, @Nullable String compression) {
    super(in, FileKind.HEAD_BYTES);
    this.compression = compression;
  }

  public static Content open(ByteSource file) throws IOException {
    Content stored = peeked(file.openAt(0), null);
    InputStream content = Closing.onFailure(stored, () -> stored.decompress(file));
    return content == stored ? stored : peeked(content, ((DecompressedStream) content).format());
  }

  private static Content peeked(InputStream in, @Nullable String compression) throws IOException {
    Content content = new Content(in, compression);
    return Closing.onFailure(content, content::peek);
  }

  private Content peek() throws IOException {
    byte[] bytes = new byte[FileKind.HEAD_BYTES];
    int count = IOUtils.read(this, bytes);
    unread(bytes, 0, count);
    head = new String(bytes, 0, count, ISO_8859_1);
    return this;
  }

  public boolean isCompressed() {
    return compression != null;
  }

  /** The name of what the file is compressed with as a whole, if it is. */
  public @Nullable String compression() {
    return compression;
  }

  /** Null for JSON, and for what is not known. */
  public @Nullable FileKind kind() {
    return FileKind.of(head);
  }

  /** Gives itself if it is not compressed. */
  private InputStream decompress(ByteSource file) throws IOException {
    if (atSkippableFrame()) {
      return new DecompressedStream(
          file.name(), this, "zstandard or LZ4", Content::afterSkippableFrames);
    }
    Compression known = Compression.byContent(head);
    Compression named = Compression.byName(file.name());
    FileKind kind = kind();
    boolean plain =
        TEXT_OF_JSON.matcher(head).lookingAt() || (kind != null && kind != FileKind.LZOP);
    boolean zlib = ZLIB.matcher(head).lookingAt();
    if (known != null || (named != null && !plain && !zlib)) {
      Compression chosen = known != null ? known : requireNonNull(named);
      return new DecompressedStream(file.name(), this, chosen.toString(), chosen::open);
    }
    // What another codec makes may start like anything, so there the name decides.
    boolean misnamed =
        plain
            && (named != null || file.name().endsWith(".deflate") || file.name().endsWith(".lzo"));
    CompressionCodec codec = misnamed ? null : zlib ? zlib() : file.codec();
    return codec == null
        ? this
        : new DecompressedStream(
            file.name(),
            this,
            codec.getClass().getSimpleName(),
            in -> InstalledCodec.open(codec, in));
  }

  private static CompressionCodec zlib() {
    DefaultCodec codec = new DefaultCodec();
    codec.setConf(new Configuration(false));
    return codec;
  }

  private boolean atSkippableFrame() {
    return head.length() >= Integer.BYTES
        && ZstdFrames.isSkippable(
            ByteUtils.fromLittleEndian(head.getBytes(ISO_8859_1), 0, Integer.BYTES));
  }

  /** Only the first frame with content tells the two formats apart. */
  private static InputStream afterSkippableFrames(InputStream in) throws IOException {
    Content rest = peeked(in, null);
    while (rest.atSkippableFrame()) {
      IOUtils.skipFully(rest, Integer.BYTES);
      IOUtils.skipFully(rest, ByteUtils.fromLittleEndian(IOUtils.toByteArray(rest, Integer.BYTES)));
      rest.peek();
    }
    return (Compression.byContent(rest.head) == Compression.LZ4
            ? Compression.LZ4
            : Compression.ZSTANDARD)
        .open(rest);
  }
}
