package io.propolis.json.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.batch.EmptyCursor;
import io.propolis.core.batch.RecordCursor;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.Closing;
import io.propolis.json.option.JsonOptions;
import io.propolis.json.option.Layout;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * Opens a split of a JSON file. Only UTF-8 lines without compression can be entered in the middle:
 * of any other file, the split at offset 0 reads all and the others read nothing.
 */
public final class JsonFiles {
  public static final int FIRST_BUFFER_SIZE = 1 << 14;

  private final JsonOptions options;
  private final ByteSource file;
  private final int firstBufferSize;

  public JsonFiles(JsonOptions options, ByteSource file, int firstBufferSize) {
    this.options = options;
    this.file = file;
    this.firstBufferSize = firstBufferSize;
  }

  public RecordCursor open(long start, long length) throws IOException {
    CompressionCodec codec = file.codec();
    boolean maySplit =
        codec == null && options.charset().equals(UTF_8) && options.layout() != Layout.DOCUMENT;
    if (length == 0 || (start > 0 && !maySplit)) {
      return new EmptyCursor();
    }
    BOMInputStream content = content(codec);
    return Closing.onFailure(content, () -> open(content, maySplit, start, start + length));
  }

  /** The whole file as UTF-8. */
  public InputStream openText() throws IOException {
    BOMInputStream content = content(file.codec());
    return Closing.onFailure(content, () -> text(content));
  }

  private BOMInputStream content(@Nullable CompressionCodec codec) throws IOException {
    InputStream bytes = file.openAt(0);
    return BOMInputStream.builder()
        .setInputStream(codec == null ? bytes : new DecompressedStream(file.name(), bytes, codec))
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .setInclude(true)
        .get();
  }

  /** Gives the same stream if it is UTF-8 already. */
  private InputStream text(BOMInputStream content) throws IOException {
    Charset charset =
        content.hasBOM() ? Charset.forName(content.getBOMCharsetName()) : options.charset();
    return charset.equals(UTF_8)
        ? content
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(content, charset.newDecoder()))
            .setCharset(UTF_8)
            .get();
  }

  private RecordCursor open(BOMInputStream content, boolean maySplit, long start, long end)
      throws IOException {
    InputStream text = text(content);
    boolean utf8 = text == content;
    InputWindow head = window(text, 0);
    boolean lines =
        (options.layout() == Layout.AUTO ? LayoutDetector.detect(head) : options.layout())
            == Layout.LINES;
    boolean splits = maySplit && utf8 && lines;
    if (start == 0) {
      Framer framer = new Framer(head, options, lines, splits ? end : Long.MAX_VALUE);
      return new FileCursor(options, head, framer, lines);
    }
    head.close();
    return splits ? middle(start, end) : new EmptyCursor();
  }

  private RecordCursor middle(long start, long end) throws IOException {
    InputWindow window = window(file.openAt(start), start);
    return Closing.onFailure(
        window,
        () -> {
          Framer framer = new Framer(window, options, true, end);
          framer.skipToNextGroup();
          return new FileCursor(options, window, framer, true);
        });
  }

  private InputWindow window(InputStream text, long base) {
    return new InputWindow(file.name(), text, base, options.table().limits(), firstBufferSize);
  }
}
