package org.greenplum.pxf.api.model;

import java.util.List;

/** Divides a source into the parts that segments read. */
public interface Fragmenter extends Plugin {
  List<Fragment> getFragments() throws Exception;

  FragmentStats getFragmentStats() throws Exception;
}
