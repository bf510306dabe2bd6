/**
 * The plugin classes, and the only code that touches PXF's types. The build derives Cloudberry's
 * from them.
 */
package io.propolis.pxf.greenplum;
