package org.greenplum.pxf.api.utilities;

/** Marks what a fragmenter tells its accessor. */
public interface FragmentMetadata {}
