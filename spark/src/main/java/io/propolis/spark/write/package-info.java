/** Spark's rows as files. */
package io.propolis.spark.write;
