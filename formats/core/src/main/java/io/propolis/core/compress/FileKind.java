package io.propolis.core.compress;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The formats, other than JSON, that turn up in folders of data. Each is told by its start. */
public enum FileKind {
  AVRO("an Avro container", "Obj\\x01"),
  PARQUET("Parquet", "PAR[1E]([^ -~]|$)"),
  ORC("ORC", "ORC(\\n?$|.{0,12}[\\x00-\\x08\\x0e-\\x1f])"),
  SEQUENCE("a Hadoop sequence file", "SEQ[\\x01-\\x06]"),
  RC("an RCFile", "RCF\\x01"),
  ARROW("Arrow", "ARROW1\\x00"),
  ZIP("a zip archive", "PK\\x03\\x04"),
  TAR("a tar archive", ".{257}ustar(\\x00| {2}\\x00)"),
  SEVEN_ZIP("a 7z archive", "7z\\xbc\\xaf"),
  ION("binary Ion", "\\xe0\\x01\\x00\\xea"),
  SMILE("Smile", ":\\)\\n[\\x00-\\x07]"),
  SQLITE("an SQLite database", "SQLite format 3\\x00"),
  SNAPPY_JAVA("in snappy-java's own framing", "\\x82SNAPPY\\x00"),
  LEGACY_LZ4("in LZ4's legacy framing", "\\x02!L\\x18"),
  LZOP("LZO, which needs its Hadoop codec installed and a name that ends in .lzo", "\\x89LZO\\x00");

  /** Enough of a file to tell. */
  public static final int HEAD_BYTES = 272;

  private final String title;
  private final Pattern start;

  FileKind(String title, String start) {
    this.title = title;
    this.start = Pattern.compile(start, Pattern.DOTALL);
  }

  /** Takes a file's first bytes, a character for each. */
  public static @Nullable FileKind of(String head) {
    for (FileKind kind : values()) {
      if (kind.start.matcher(head).lookingAt()) {
        return kind;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return title;
  }
}
