/** Turns an inferred table into DDL for Hive, Spark or Greenplum. */
package io.propolis.cli.ddl;
