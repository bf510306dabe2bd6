package io.propolis.avro.blob;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.DataException;
import io.propolis.core.io.Closing;
import io.propolis.core.io.Folders;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads the lines {@code id|file} of a manifest, whose names cannot leave the table's folder. */
final class Manifest implements Closeable {
  private static final int MAX_LINE = 16 << 10;

  /** A line that is not blank. It has no file if it is not of the right form. */
  static final class Entry {
    final long line;
    final String text;
    final String id;
    final @Nullable Path file;

    Entry(long line, String text, String id, @Nullable Path file) {
      this.line = line;
      this.text = text;
      this.id = id;
      this.file = file;
    }
  }

  private final Path path;
  private final Path folder;
  private final Configuration conf;
  private final Reader reader;
  private long line;
  private boolean afterCarriageReturn;

  Manifest(Path path, Path folder, Configuration conf) throws IOException {
    this.path = path;
    this.folder = folder;
    this.conf = conf;
    if (!Folders.holds(folder, path, conf)) {
      throw new DataException(
          Excerpt.printable(path.toString())
              + ": the table's "
              + TableProperties.MANIFEST
              + " is a link that leads out of its location");
    }
    if (!path.getFileSystem(conf).exists(path)) {
      throw new DataException(
          Excerpt.printable(path.toString())
              + ": the table's "
              + TableProperties.MANIFEST
              + " does not exist");
    }
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(path.getFileSystem(conf).open(path))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset charset =
        Closing.onFailure(bytes, bytes::hasBOM)
            ? Charset.forName(bytes.getBOMCharsetName())
            : UTF_8;
    this.reader = new BufferedReader(new InputStreamReader(bytes, charset.newDecoder()));
  }

  /**
   * Gives null if the name is absolute or leads out of the folder. Windows' backslashes separate
   * folders too.
   */
  static @Nullable Path inside(Path folder, String name) {
    String relative = name.replace('\\', '/');
    if (relative.isEmpty()
        || relative.startsWith("/")
        || relative.contains(":")
        || Arrays.asList(relative.split("/", -1)).contains("..")) {
      return null;
    }
    return new Path(folder, relative);
  }

  /** Gives null at the end. */
  @Nullable Entry next() throws IOException {
    for (String text = readLine(); text != null; text = readLine()) {
      int bar = text.indexOf('|');
      String name = text.substring(bar + 1).trim();
      if (bar >= 0 && !name.isEmpty()) {
        Path file = inside(folder, name);
        if (file == null) {
          throw new DataException(
              locate(line)
                  + ": "
                  + Excerpt.of(name)
                  + " is not a name inside the table's location");
        }
        if (!Folders.holds(folder, file, conf)) {
          throw new DataException(
              locate(line)
                  + ": "
                  + Excerpt.of(name)
                  + " leads out of the table's location through a link");
        }
        return new Entry(line, text, text.substring(0, bar).trim(), file);
      }
      if (!text.trim().isEmpty()) {
        return new Entry(line, text, "", null);
      }
    }
    return null;
  }

  /**
   * As {@code BufferedReader} does, but with a bound, since any file can be named as a manifest.
   */
  private @Nullable String readLine() throws IOException {
    StringBuilder text = new StringBuilder();
    line++;
    try {
      for (int next = reader.read(); next >= 0; next = reader.read()) {
        boolean restOfLineEnd = afterCarriageReturn && next == '\n';
        afterCarriageReturn = next == '\r';
        if (restOfLineEnd) {
          continue;
        }
        if (next == '\n' || next == '\r') {
          return text.toString();
        }
        if (text.append((char) next).length() > MAX_LINE) {
          throw new DataException(
              locate(line) + ": the line is longer than " + MAX_LINE + " characters");
        }
      }
    } catch (CharacterCodingException e) {
      throw new DataException(
          Excerpt.printable(path.toString())
              + ": a manifest must be UTF-8, or UTF-16 with a byte order mark",
          e);
    }
    return text.length() == 0 ? null : text.toString();
  }

  String locate(long lineNumber) {
    return Excerpt.printable(path.toString()) + ", line " + lineNumber;
  }

  /** The size of an entry's file, which must exist. */
  long sizeOf(Entry entry) throws IOException {
    if (entry.file == null) {
      return 0;
    }
    try {
      FileStatus status = entry.file.getFileSystem(conf).getFileStatus(entry.file);
      if (status.isFile()) {
        return status.getLen();
      }
    } catch (FileNotFoundException e) {
      // Hive takes this exception, even as a cause, to mean that the table is empty.
      throw noSuchFile(entry);
    }
    throw noSuchFile(entry);
  }

  private DataException noSuchFile(Entry entry) {
    return new DataException(
        locate(entry.line) + ": there is no file " + Excerpt.printable(String.valueOf(entry.file)));
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
