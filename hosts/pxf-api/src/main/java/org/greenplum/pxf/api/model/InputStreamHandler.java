package org.greenplum.pxf.api.model;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a resolver that wants a write's whole stream as its one field. */
@Retention(RetentionPolicy.RUNTIME)
public @interface InputStreamHandler {}
