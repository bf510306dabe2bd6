package org.greenplum.pxf.api.model;

import org.greenplum.pxf.api.OneRow;
import org.jspecify.annotations.Nullable;

/** Reads one fragment, or writes one segment's rows. */
public interface Accessor extends Plugin {
  boolean openForRead() throws Exception;

  @Nullable OneRow readNextObject() throws Exception;

  void closeForRead() throws Exception;

  boolean openForWrite() throws Exception;

  boolean writeNextObject(OneRow row) throws Exception;

  void closeForWrite() throws Exception;
}
