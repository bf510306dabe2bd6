/** The terminal, standard output, scratch folders, and failures as one line of text. */
package io.propolis.cli.console;
