/** Runs scripts in the embedded Hive, which the second archive brings. */
package io.propolis.cli.sql;
