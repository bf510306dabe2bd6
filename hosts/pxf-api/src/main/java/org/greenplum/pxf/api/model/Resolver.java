package org.greenplum.pxf.api.model;

import java.util.List;
import org.greenplum.pxf.api.OneField;
import org.greenplum.pxf.api.OneRow;

/** Translates between an accessor's rows and the agent's fields. */
public interface Resolver extends Plugin {
  List<OneField> getFields(OneRow row) throws Exception;

  OneRow setFields(List<OneField> fields) throws Exception;
}
