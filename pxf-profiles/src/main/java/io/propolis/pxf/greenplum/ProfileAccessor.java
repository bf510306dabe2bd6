package io.propolis.pxf.greenplum;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.propolis.core.TableException;
import io.propolis.pxf.Chunks;
import io.propolis.pxf.Profile;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.read.FragmentRows;
import io.propolis.pxf.read.Rows;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.wire.BinaryWire;
import io.propolis.pxf.wire.FieldValues;
import io.propolis.pxf.write.SegmentWriter;
import io.propolis.pxf.write.Statement;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.greenplum.pxf.api.OneField;
import org.greenplum.pxf.api.OneRow;
import org.greenplum.pxf.api.error.BadRecordException;
import org.greenplum.pxf.api.model.Accessor;
import org.greenplum.pxf.api.model.OutputFormat;
import org.jspecify.annotations.Nullable;

/** The accessors, which do all the work. The profile files name the nested classes. */
public abstract class ProfileAccessor extends ProfilePlugin implements Accessor {
  /** For Avro files. */
  public static final class Avro extends ProfileAccessor {
    public Avro() {
      super(Profile.AVRO);
    }
  }

  /** For JSON files. */
  public static final class Json extends ProfileAccessor {
    public Json() {
      super(Profile.JSON);
    }
  }

  /** For Hive tables. */
  public static final class Hive extends ProfileAccessor {
    public Hive() {
      super(Profile.HIVE);
    }
  }

  private final Profile profile;
  private @Nullable FragmentRows rows;
  private @Nullable Chunks chunks;
  private @Nullable SegmentWriter writer;
  private @Nullable IOException failure;

  private ProfileAccessor(Profile profile) {
    this.profile = profile;
  }

  /**
   * Under TEXT the agent passes bytes through, both ways. It reads the format only after this call.
   */
  @Override
  public final void afterPropertiesSet() {
    if (!Request.of(context()).sendsFields) {
      context().setOutputFormat(OutputFormat.TEXT);
    }
  }

  @Override
  public final boolean openForRead() throws IOException {
    Request request = Request.of(context());
    Piece piece = context().<Share>getFragmentMetadata().forRequest(request);
    if (piece == null) {
      return false;
    }
    rows = request.reader(profile).read(piece);
    chunks =
        request.sendsFields
            ? null
            : request.isSample ? new Chunks(rows, request.wire, 1) : new Chunks(rows, request.wire);
    return true;
  }

  @Override
  public final @Nullable OneRow readNextObject() throws IOException, BadRecordException {
    if (chunks == null) {
      return nextFields();
    }
    byte[] chunk = chunks.next();
    if (chunk == null) {
      return null;
    }
    if (!Request.of(context()).isSample) {
      return new OneRow(Collections.singletonList(new OneField(PgColumn.BYTEA_OID, chunk)));
    }
    // For a sample the agent would cut bytes at every line feed. To a string it only adds the
    // line's end.
    int length = chunk.length - context().getGreenplumCSV().getNewline().length();
    return new OneRow(
        Collections.singletonList(
            new OneField(PgColumn.TEXT_OID, new String(chunk, 0, length, UTF_8))));
  }

  private @Nullable OneRow nextFields() throws IOException, BadRecordException {
    if (failure != null) {
      throw failure;
    }
    Rows row;
    try {
      row = requireNonNull(rows).next();
    } catch (IOException e) {
      failure = e;
      throw new BadRecordException(String.valueOf(failure.getMessage()));
    }
    if (row == null) {
      return null;
    }
    String rejection = row.rejection();
    if (rejection != null) {
      throw new BadRecordException(BinaryWire.errorText(rejection, row.rejectedRecord()));
    }
    List<OneField> fields = new ArrayList<>();
    for (PgColumn column : Request.of(context()).table.columns()) {
      fields.add(
          new OneField(column.oid(), FieldValues.of(row.cells().get(fields.size()), row.slot())));
    }
    return new OneRow(fields);
  }

  @Override
  public final void closeForRead() throws IOException {
    if (rows != null) {
      rows.close();
    }
  }

  @Override
  public final boolean openForWrite() throws IOException {
    Request request = Request.of(context());
    if (request.sendsFields) {
      throw new TableException(
          "ROUTE=fields is for reading: by that route, a write cannot tell an abort from a clean"
              + " end");
    }
    writer =
        new SegmentWriter(
            request.table,
            profile.fileFormat(request.table),
            request.wire,
            new Statement(
                context().getTransactionId(),
                context().getGpCommandCount(),
                context().getSegmentId()));
    return true;
  }

  /** Takes the whole stream, and then asks for no more. */
  @Override
  public final boolean writeNextObject(OneRow stream) throws IOException {
    requireNonNull(writer).write((InputStream) stream.getData());
    return false;
  }

  /** The agent calls this after an abort too, so the file's fate is settled before. */
  @Override
  public final void closeForWrite() {}
}
