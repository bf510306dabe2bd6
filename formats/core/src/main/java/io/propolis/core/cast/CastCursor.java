package io.propolis.core.cast;

import io.propolis.core.DataException;
import io.propolis.core.scan.Faults;
import io.propolis.core.scan.RecordCursor;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.core.vector.Vectors;
import io.propolis.core.write.JsonStyle;
import io.propolis.core.write.ScalarText;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Adds columns to the records of another cursor, each converted from one of its columns or from a
 * constant. It is for sources whose types are not the engine's, such as a Hive table read by a
 * database. The scan's table has the cursor's columns first, so their places have the same ids in
 * both.
 */
public final class CastCursor implements RecordCursor {
  /** How one added column is filled. */
  public static final class Cast {
    private final Column source;
    private final @Nullable ColumnVector constant;
    private final Column target;
    private final Casts casts;
    private final Casts.Converter converter;
    private final ScalarText shown;

    /** A constant is in slot 0, and its {@code source} only gives its type. */
    public Cast(
        Column source,
        @Nullable ColumnVector constant,
        Column target,
        Casts casts,
        Casts.Converter converter) {
      this.source = source;
      this.constant = constant;
      this.target = target;
      this.casts = casts;
      this.converter = converter;
      this.shown = ScalarText.asJson(source, HostClock.WALL_CLOCK, JsonStyle.PLAIN);
    }
  }

  private final RecordCursor inner;
  private final List<Cast> casts;
  private Cast[] inUse = new Cast[0];

  /** Takes over the cursor. */
  public CastCursor(RecordCursor inner, List<Cast> casts) {
    this.inner = inner;
    this.casts = casts;
  }

  @Override
  public Plan plan(Projection projection) {
    Cast[] wanted =
        casts.stream().filter(cast -> projection.reads(cast.target)).toArray(Cast[]::new);
    Projection withSources = projection;
    for (Cast cast : wanted) {
      withSources = cast.constant == null ? withSources.withAll(cast.source) : withSources;
    }
    Plan sources = inner.plan(withSources);
    return () -> {
      sources.use();
      inUse = wanted;
    };
  }

  @Override
  public boolean next(ColumnVector[] columns, int row) throws IOException {
    boolean found = inner.next(columns, row);
    if (found) {
      cast(columns, row);
    }
    return found;
  }

  @Override
  public void decodeAgain(ColumnVector[] columns, int row) {
    inner.decodeAgain(columns, row);
    cast(columns, row);
  }

  private void cast(ColumnVector[] columns, int row) {
    for (Cast cast : inUse) {
      ColumnVector from = cast.constant != null ? cast.constant : columns[cast.source.index()];
      int slot = cast.constant != null ? 0 : row;
      ColumnVector to = columns[cast.target.index()];
      if (faults().isMalformed() && cast.constant == null) {
        continue;
      }
      try {
        if (cast.converter.convert(from, slot, to, row)) {
          memory()
              .hold(
                  to instanceof BytesColumnVector && !to.isNull[row]
                      ? ((BytesColumnVector) to).length[row]
                      : 0);
          continue;
        }
        cast.casts.blame(cast.target, cast.shown, from, slot, this);
      } catch (DataException e) {
        faults()
            .invalid(
                cast.target,
                recordPosition(),
                "a value",
                "has no form as text (" + e.getMessage() + ")");
      }
      Vectors.discard(to, row);
    }
  }

  @Override
  public Faults faults() {
    return inner.faults();
  }

  @Override
  public MemoryBudget memory() {
    return inner.memory();
  }

  @Override
  public int bufferBytes() {
    return inner.bufferBytes();
  }

  @Override
  public String recordText() {
    return inner.recordText();
  }

  @Override
  public String locate(int position) {
    return inner.locate(position);
  }

  @Override
  public int recordPosition() {
    return inner.recordPosition();
  }

  @Override
  public void close() throws IOException {
    inner.close();
  }
}
