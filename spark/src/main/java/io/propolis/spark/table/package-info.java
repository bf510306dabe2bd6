/** Spark's types and options as a table's. */
package io.propolis.spark.table;
