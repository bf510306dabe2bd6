/**
 * The commands of {@code bin/propolis}: each parses its options and calls on the packages below.
 */
package io.propolis.cli;
