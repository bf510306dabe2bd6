/** Writes a segment's rows to a file that appears only when it is whole. */
package io.propolis.pxf.write;
