/**
 * Reads Hive's tables through its metastore. No other part of the profiles needs Hive's classes.
 */
package io.propolis.pxf.hive;
