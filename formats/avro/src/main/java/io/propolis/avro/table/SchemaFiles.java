package io.propolis.avro.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.propolis.avro.container.ContainerHeader;
import io.propolis.avro.container.ContainerReader;
import io.propolis.avro.datum.DatumException;
import io.propolis.avro.schema.Schemas;
import io.propolis.core.DataException;
import io.propolis.core.TableException;
import io.propolis.core.compress.Content;
import io.propolis.core.io.ByteSource;
import io.propolis.core.io.HadoopFile;
import io.propolis.core.table.Limits;
import io.propolis.core.table.TableProperties;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.avro.Schema;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads the schema in a schema file or a data file. */
public final class SchemaFiles {
  public static final String LITERAL = "avro.schema.literal";
  public static final String URL = "avro.schema.url";

  private static final int MAX_BYTES = 16 << 20;

  private SchemaFiles() {}

  /** The schema that a table spells out, if it does. */
  public static @Nullable Schema literal(TableProperties properties) {
    String text = properties.get(LITERAL);
    try {
      return text == null || text.equals("none") ? null : Schemas.withoutNull(Schemas.parse(text));
    } catch (IllegalArgumentException e) {
      throw properties.wrong(LITERAL, String.valueOf(e.getMessage()));
    }
  }

  /** The schema that a table's properties give, if any. */
  public static @Nullable Schema declared(TableProperties properties, Configuration conf) {
    Schema literal = literal(properties);
    String url = properties.get(URL);
    if (literal != null || url == null || url.equals("none")) {
      return literal;
    }
    try {
      return Schemas.withoutNull(read(new HadoopFile(new Path(url.trim()), conf)));
    } catch (IllegalArgumentException e) {
      throw properties.wrong(URL, String.valueOf(e.getMessage()));
    }
  }

  /** Errors never quote the file, which the person who sees them may have no right to read. */
  public static Schema read(ByteSource file) {
    try (InputStream in = new BufferedInputStream(Content.open(file))) {
      byte[] head = new byte[4];
      in.mark(head.length);
      IOUtils.read(in, head);
      in.reset();
      if (ContainerHeader.startsWithMagic(head)) {
        return requireNonNull(ContainerReader.open(in, Limits.DEFAULT)).header().schema();
      }
      return Schemas.parse(
          IOUtils.toString(
              BoundedInputStream.builder().setInputStream(in).setMaxCount(MAX_BYTES).get(), UTF_8));
    } catch (IOException e) {
      throw new TableException(
          "Cannot read the Avro schema at " + file.name() + ": " + e.getMessage(), e);
    } catch (DatumException | DataException | IllegalArgumentException e) {
      throw new TableException(
          file.name() + " is neither a valid Avro schema nor an Avro data file");
    }
  }
}
