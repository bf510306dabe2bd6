package org.greenplum.pxf.api;

import org.jspecify.annotations.Nullable;

/** A value and the OID of its type. */
public class OneField {
  public int type;
  public @Nullable Object val;

  public OneField(int type, @Nullable Object val) {
    this.type = type;
    this.val = val;
  }
}
