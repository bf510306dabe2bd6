/**
 * What a schema means: its logical types, its calendar and clock, and the column types that match
 * it.
 */
package io.propolis.avro.schema;
