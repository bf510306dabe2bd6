package io.propolis.pxf.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.core.TableException;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.Closing;
import io.propolis.core.io.HadoopFile;
import io.propolis.core.io.ListedFile;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.Excerpt;
import io.propolis.json.frame.JsonFiles;
import io.propolis.json.option.JsonOptions;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.table.ExternalTable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * A file as IDENTIFIER sees it: the objects that have a member of that name, with all between them
 * blanked, so that offsets stay true. Such objects must be siblings or cousins. Where they lie at
 * different depths, the stock profile's choice is seldom the one that was meant, and it is refused.
 */
final class IdentifiedObjects implements ByteSource {
  private final ByteSource file;
  private final JsonOptions options;
  private final byte[] member;
  private final int maxBytes;

  IdentifiedObjects(Piece piece, ExternalTable table, JsonOptions options) {
    this.file = new ListedFile(new HadoopFile(piece.path(), table.conf()), piece.length());
    this.options = options;
    this.member = ('"' + table.options().get("IDENTIFIER", "") + '"').getBytes(UTF_8);
    String maxLength = table.options().get("MAXLENGTH", String.valueOf(Integer.MAX_VALUE));
    if (!maxLength.matches("[0-9]{1,10}")) {
      throw new TableException("MAXLENGTH must be a number, not " + Excerpt.of(maxLength));
    }
    this.maxBytes = (int) Math.min(Long.parseLong(maxLength), Integer.MAX_VALUE);
    options
        .table()
        .properties()
        .refuse("IDENTIFIER says where the records are", TableProperties.ROWS);
    if (!options.charset().equals(UTF_8)) {
      throw options
          .table()
          .properties()
          .wrong(JsonOptions.ENCODING, "IDENTIFIER works only on Unicode");
    }
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public @Nullable CompressionCodec codec() {
    return null;
  }

  @Override
  public InputStream openAt(long offset) throws IOException {
    InputStream text = new JsonFiles(options, file, JsonFiles.FIRST_BUFFER_SIZE).openText();
    InputStream objects =
        new ObjectPicker(text, name(), member, maxBytes, options.table().limits());
    return Closing.onFailure(
        objects,
        () -> {
          IOUtils.skipFully(objects, offset);
          return objects;
        });
  }
}
