/** The SQL functions on Avro values. */
package io.propolis.avro.function;
