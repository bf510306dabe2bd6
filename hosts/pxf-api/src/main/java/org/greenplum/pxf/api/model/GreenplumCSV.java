package org.greenplum.pxf.api.model;

import org.jspecify.annotations.Nullable;

/** The dialect of a CSV or TEXT table. A character that is switched off is null. */
public abstract class GreenplumCSV {
  public abstract String getValueOfNull();

  public abstract char getQuote();

  public abstract @Nullable Character getEscape();

  public abstract String getNewline();

  public abstract @Nullable Character getDelimiter();
}
