/**
 * Finds the records in a file or a split of it, whatever their layout, and goes on after a
 * malformed one.
 */
package io.propolis.json.frame;
