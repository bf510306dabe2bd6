/** A table of Avro files, and the places where its schema can be kept. */
package io.propolis.avro.table;
