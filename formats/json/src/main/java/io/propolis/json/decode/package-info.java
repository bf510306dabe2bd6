/**
 * Decodes one JSON record into vectors, with decoders that are planned once for a table and a
 * projection.
 */
package io.propolis.json.decode;
