/**
 * Tables with a row for each file. Metastores hold the names of their classes, so they never move.
 */
package io.propolis.avro.blob;
