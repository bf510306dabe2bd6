/** Hive's classes for Avro tables. Metastores hold their names, so they never move. */
package io.propolis.avro;
