/**
 * The files that a command was given, its progress through them, and its report of their faults.
 */
package io.propolis.cli.files;
