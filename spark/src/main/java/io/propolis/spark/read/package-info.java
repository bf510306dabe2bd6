/** Scans as columnar batches, and inference on the executors. */
package io.propolis.spark.read;
