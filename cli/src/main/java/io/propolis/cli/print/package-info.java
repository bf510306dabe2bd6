/** Prints rows as a table, as CSV or with tabs. Values stay text in each. */
package io.propolis.cli.print;
