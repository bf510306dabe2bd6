package io.propolis.json.frame;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.compress.Compression;
import io.propolis.core.compress.FileKind;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.text.Buffers;
import io.propolis.core.text.Utf8;
import io.propolis.json.option.JsonOptions;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/** Copies text that an engine hands over into a scanner's buffer, as UTF-8. */
final class HeldText {
  private final JsonOptions options;
  private final JsonScanner in;
  private final boolean utf8;
  private byte[] buffer = new byte[JsonScanner.PADDING];

  HeldText(JsonOptions options, JsonScanner in) {
    this.options = options;
    this.in = in;
    this.utf8 = options.charset().equals(UTF_8);
    in.allowLineEnds(true);
  }

  void load(byte[] bytes, int length) throws CharacterCodingException {
    if (utf8) {
      hold(bytes, length);
    } else {
      ByteBuffer text =
          UTF_8.encode(options.charset().newDecoder().decode(ByteBuffer.wrap(bytes, 0, length)));
      hold(text.array(), text.limit());
    }
  }

  private void hold(byte[] bytes, int length) {
    if (buffer.length < length + JsonScanner.PADDING || Buffers.isWasteful(buffer.length, length)) {
      buffer = new byte[length + length / 4 + JsonScanner.PADDING];
    }
    System.arraycopy(bytes, 0, buffer, 0, length);
    in.reset(buffer, length);
  }

  /** Moves the scanner to the start, after any byte order mark. */
  void rewind() {
    in.releaseTexts();
    in.restart(Utf8.bomLength(buffer, 0, in.limit()));
  }

  /** The first bytes, by which other formats are known. */
  String head() {
    return new String(buffer, 0, Math.min(in.limit(), FileKind.HEAD_BYTES), ISO_8859_1);
  }

  /**
   * The compression or charset that the first bytes show, if it is one that makes JSON unreadable.
   */
  @Nullable String wrapping() {
    Compression compression = Compression.byContent(head());
    return compression != null
        ? compression.toString()
        : buffer[0] == (byte) 0xff || buffer[0] == (byte) 0xfe ? "UTF-16" : null;
  }
}
