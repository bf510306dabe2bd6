/** Finds where the rows of JSON files are, and the table that holds them without loss. */
package io.propolis.json.infer;
