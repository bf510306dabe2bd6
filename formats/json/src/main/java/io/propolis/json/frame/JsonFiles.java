package io.propolis.json.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.DataException;
import io.propolis.core.compress.Content;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.Closing;
import io.propolis.core.io.ListedFile;
import io.propolis.core.scan.EmptyCursor;
import io.propolis.core.scan.RecordCursor;
import io.propolis.json.option.JsonOptions;
import io.propolis.json.option.Layout;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Opens a split of a JSON file. Only UTF-8 lines without compression can be entered in the middle:
 * of any other file, the split at offset 0 reads all and the others read nothing.
 */
public final class JsonFiles {
  public static final int FIRST_BUFFER_SIZE = 1 << 14;

  private final JsonOptions options;
  private final ByteSource source;
  private final int firstBufferSize;

  public JsonFiles(JsonOptions options, ByteSource source, int firstBufferSize) {
    this.options = options;
    this.source = source;
    this.firstBufferSize = firstBufferSize;
  }

  public RecordCursor open(long start, long length) throws IOException {
    if (length == 0) {
      return new EmptyCursor();
    }
    ListedFile file = new ListedFile(source, start + length);
    boolean maySplit = options.charset().equals(UTF_8) && options.layout() != Layout.DOCUMENT;
    if (start > 0 && !maySplit) {
      return nothingOf(file);
    }
    Content content = Content.open(file);
    return Closing.onFailure(content, () -> open(file, content, start, start + length));
  }

  private static RecordCursor nothingOf(ListedFile file) throws IOException {
    file.checkLength();
    return new EmptyCursor();
  }

  /** The whole file as UTF-8. */
  public InputStream openText() throws IOException {
    Content content = Content.open(source);
    return Closing.onFailure(content, () -> text(marked(content)));
  }

  /** The file's encoding and layout, by those names, in words for a person. */
  public Map<String, String> describe() throws IOException {
    try (Content content = Content.open(source)) {
      BOMInputStream marked = marked(content);
      Charset charset = charsetOf(marked);
      boolean lines = LayoutDetector.detect(window(text(marked), 0), options) == Arrangement.LINES;
      boolean splits = lines && charset.equals(UTF_8) && !content.isCompressed();
      Map<String, String> facts = new LinkedHashMap<>();
      facts.put("encoding", charset + (marked.hasBOM() ? ", with a byte order mark" : ""));
      facts.put("layout", (lines ? "lines" : "document") + (splits ? "" : ", read by one task"));
      return facts;
    }
  }

  private Charset charsetOf(BOMInputStream content) throws IOException {
    return content.hasBOM() ? Charset.forName(content.getBOMCharsetName()) : options.charset();
  }

  private BOMInputStream marked(Content content) throws IOException {
    if (content.kind() != null) {
      throw new DataException(source.name() + ": the file is not JSON: it is " + content.kind());
    }
    return BOMInputStream.builder()
        .setInputStream(content)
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
    Charset charset = charsetOf(content);
    return charset.equals(UTF_8)
        ? content
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(content, charset.newDecoder()))
            .setCharset(UTF_8)
            .get();
  }

  private RecordCursor open(ListedFile file, Content content, long start, long end)
      throws IOException {
    BOMInputStream marked = marked(content);
    InputStream text = text(marked);
    boolean plain = text == marked && !content.isCompressed() && options.charset().equals(UTF_8);
    InputWindow head = window(text, 0);
    Arrangement arrangement =
        start > 0 && !plain ? Arrangement.DOCUMENT : LayoutDetector.detect(head, options);
    boolean splits = plain && arrangement == Arrangement.LINES;
    if (start == 0) {
      return new FileCursor(
          options, head, new Framer(head, options, arrangement, splits ? end : Long.MAX_VALUE));
    }
    head.close();
    return splits ? middle(file, start, end) : nothingOf(file);
  }

  private RecordCursor middle(ListedFile file, long start, long end) throws IOException {
    InputWindow window = window(file.openAt(start), start);
    Framer framer = new Framer(window, options, Arrangement.LINES, end);
    if (Closing.onFailure(window, framer::skipToSeam)) {
      return new FileCursor(options, window, framer);
    }
    window.close();
    return new EmptyCursor();
  }

  private InputWindow window(InputStream text, long base) {
    return new InputWindow(source.name(), text, base, options.table().limits(), firstBufferSize);
  }
}
