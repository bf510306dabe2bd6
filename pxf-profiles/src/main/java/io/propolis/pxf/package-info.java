/** What a profile does for a request, in terms that are free of PXF's types. */
package io.propolis.pxf;
