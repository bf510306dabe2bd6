/** Hive's classes for JSON tables. Metastores hold their names, so they never move. */
package io.propolis.json;
