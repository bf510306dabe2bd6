package org.greenplum.pxf.api.model;

/** The size of a source. */
public abstract class FragmentStats {}
