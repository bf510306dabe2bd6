package io.propolis.pxf.read;

import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.text.TextLimit;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all the pieces of one request are read with. */
public final class Reading {
  public final ExternalTable table;
  final TextLimit text;
  final @Nullable StockText stockText;

  /** Takes the database's encoding, and the form of nested values in text if it is not JSON. */
  public Reading(ExternalTable table, Charset charset, @Nullable StockText stockText) {
    table.checkColumnFormats();
    this.table = table;
    this.text = new TextLimit(charset);
    this.stockText = stockText;
  }

  /**
   * A table of one external column, with what of the source's properties applies to a cast into it.
   */
  Table rulesFor(PgColumn column, Map<String, String> properties) {
    return table.withOnlyTimeRules(
        PgColumn.rowType(Collections.singletonList(column)),
        properties,
        Engine.PLAIN.withText(text, index -> true));
  }
}
