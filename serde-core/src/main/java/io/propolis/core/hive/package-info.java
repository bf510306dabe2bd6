/**
 * The Hive adapter: it turns a job's table and plan into a scan, and hands over batches or rows.
 */
package io.propolis.core.hive;
