package org.greenplum.pxf.api.utilities;

import org.jspecify.annotations.Nullable;

/** A column of the external table. */
public abstract class ColumnDescriptor {
  public abstract String columnName();

  public abstract int columnTypeCode();

  public abstract String columnTypeName();

  public abstract Integer @Nullable [] columnTypeModifiers();

  public abstract boolean isProjected();
}
