/** Encodes rows of vectors as Avro. */
package io.propolis.avro.encode;
