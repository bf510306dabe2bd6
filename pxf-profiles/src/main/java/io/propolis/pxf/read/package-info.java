/** Plans the scan of a fragment for an external table. */
package io.propolis.pxf.read;
