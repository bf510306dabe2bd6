/** Finds the table that holds the records of many Avro schemas. */
package io.propolis.avro.infer;
