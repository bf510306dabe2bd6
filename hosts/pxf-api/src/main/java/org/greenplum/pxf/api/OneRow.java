package org.greenplum.pxf.api;

/** What an accessor and its resolver pass to each other. */
public class OneRow {
  private final Object data;

  public OneRow(Object data) {
    this.data = data;
  }

  public Object getData() {
    return data;
  }
}
