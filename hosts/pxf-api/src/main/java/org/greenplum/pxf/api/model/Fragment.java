package org.greenplum.pxf.api.model;

import org.greenplum.pxf.api.utilities.FragmentMetadata;

/** A part of a source. */
public class Fragment {
  private final String sourceName;
  private final FragmentMetadata metadata;

  public Fragment(String sourceName, FragmentMetadata metadata) {
    this.sourceName = sourceName;
    this.metadata = metadata;
  }

  public String getSourceName() {
    return sourceName;
  }

  public FragmentMetadata getMetadata() {
    return metadata;
  }
}
