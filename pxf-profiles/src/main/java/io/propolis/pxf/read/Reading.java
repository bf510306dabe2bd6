package io.propolis.pxf.read;

import io.propolis.core.filter.Filter;
import io.propolis.core.io.PartitionName;
import io.propolis.core.scan.FaultListener;
import io.propolis.core.scan.ScanRequest;
import io.propolis.core.table.Audit;
import io.propolis.core.table.Engine;
import io.propolis.core.text.TextLimit;
import io.propolis.core.type.Projection;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.wire.Cell;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** What all the pieces of one request are read with. */
public final class Reading {
  public final ExternalTable table;

  /** Null under our own names. */
  public final @Nullable Stock stock;

  final TextLimit text;
  final Engine engine;
  private final @Nullable FaultListener listener;

  /** Takes the database's encoding. */
  public Reading(ExternalTable table, Charset charset, Stock.Reader peer) {
    this(table, new TextLimit(charset), peer, Engine.PLAIN, null);
    table.checkPlaceProperties();
  }

  private Reading(
      ExternalTable table,
      TextLimit text,
      Stock.Reader peer,
      Engine engine,
      @Nullable FaultListener listener) {
    this.engine = engine;
    this.listener = listener;
    this.table = table;
    this.text = text;
    this.stock = table.isStock() ? new Stock(table, peer) : null;
  }

  /** For a piece that the stock profile would give to another of its readers. */
  public Reading beside(Stock.Reader peer) {
    return new Reading(table, text, peer, engine, listener);
  }

  /** For a check of the files, which hears of every fault and sends no row. */
  public Reading audited(Stock.Reader peer, Audit audit, FaultListener faults) {
    return new Reading(table, text, peer, engine.audited(audit), faults);
  }

  ScanRequest request(Projection projection) {
    ScanRequest request = ScanRequest.of(projection);
    return listener == null
        ? request.onFailure(ScanRequest.OnFailure.REJECT)
        : request.onFailure(ScanRequest.OnFailure.REPORT).heardBy(listener);
  }

  /**
   * The columns that a folder's path fills, by index. Of two folders with one key, the outer
   * counts.
   */
  public Map<Integer, Cell> keysOf(Path folder) {
    Map<Integer, Cell> keys = new HashMap<>();
    for (PartitionName name :
        stock != null
            ? Collections.<PartitionName>emptyList()
            : PartitionName.allIn(folder.toUri().getPath())) {
      for (int i = 0; i < table.columns().size(); i++) {
        if (table.columns().get(i).name().equalsIgnoreCase(name.key())
            && !table.isRedirected(table.columns().get(i))) {
          keys.putIfAbsent(i, Cell.ofText(name.isNull() ? null : name.value()));
        }
      }
    }
    return keys;
  }

  /** Whether the filter can keep a row that has these values, by the index of their columns. */
  public boolean mayMatch(Map<Integer, Cell> keys) {
    Filter filter =
        FilterParser.parse(
            table,
            (index, test) -> {
              Cell key = keys.get(index);
              return key == null
                  ? Filter.unknown()
                  : new Conversion(
                          this, table.columns().get(index), key.type, Collections.emptyMap())
                      .test(key, test);
            });
    return filter == null || filter.mayMatch(new ColumnVector[0], 0);
  }
}
