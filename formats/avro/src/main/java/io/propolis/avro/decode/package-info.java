/**
 * Decodes Avro into vectors, with decoders that are planned once from a resolution plan and a
 * projection.
 */
package io.propolis.avro.decode;
