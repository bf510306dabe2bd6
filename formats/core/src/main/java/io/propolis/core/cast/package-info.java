/**
 * Changes a column's type inside the scan, for an engine whose table differs from the stored one.
 */
package io.propolis.core.cast;
