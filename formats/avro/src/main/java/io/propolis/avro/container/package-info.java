/** Avro's container files: headers, blocks and their codecs, for reading splits and for writing. */
package io.propolis.avro.container;
