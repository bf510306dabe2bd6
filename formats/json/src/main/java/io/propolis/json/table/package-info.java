/** A table of JSON files. */
package io.propolis.json.table;
