/** Avro's binary encoding of one value: reading, writing and skipping it, and its forms as JSON. */
package io.propolis.avro.datum;
