/**
 * Avro values that carry their schema, as they are kept in a cell: framing, checking, paths and
 * projection.
 */
package io.propolis.avro.value;
