/** Greenplum's text and binary records, to and from vectors. */
package io.propolis.pxf.wire;
