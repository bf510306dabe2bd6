package io.propolis.pxf.greenplum;

import static java.util.Objects.requireNonNull;

import io.propolis.core.TableException;
import io.propolis.pxf.Chunks;
import io.propolis.pxf.Profile;
import io.propolis.pxf.read.FragmentRows;
import io.propolis.pxf.read.Rows;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.wire.FieldValues;
import io.propolis.pxf.write.SegmentWriter;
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
    Pieces pieces = context().getFragmentMetadata();
    rows = profile.read(request.table, pieces.forRequest(request), request.wire.charset());
    chunks = request.sendsFields ? null : new Chunks(rows, request.wire);
    return true;
  }

  @Override
  public final @Nullable OneRow readNextObject() throws IOException, BadRecordException {
    if (chunks == null) {
      return nextFields();
    }
    byte[] chunk = chunks.next();
    return chunk == null
        ? null
        : new OneRow(Collections.singletonList(new OneField(PgColumn.BYTEA_OID, chunk)));
  }

  private @Nullable OneRow nextFields() throws IOException, BadRecordException {
    if (failure != null) {
      throw failure;
    }
    Rows row;
    try {
      row = requireNonNull(rows).next();
    } catch (IOException | RuntimeException e) {
      failure = Chunks.fatal(e);
      throw new BadRecordException(String.valueOf(failure.getMessage()));
    }
    if (row == null) {
      return null;
    }
    String rejection = row.rejection();
    if (rejection != null) {
      throw new BadRecordException(rejection);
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
    String name =
        context().getTransactionId()
            + "_"
            + context().getGpCommandCount()
            + "_"
            + context().getSegmentId();
    writer =
        new SegmentWriter(request.table, profile.fileFormat(request.table), request.wire, name);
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
