/** The table that a command reads its files as. */
package io.propolis.cli.table;
