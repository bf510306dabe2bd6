/** A Hive session in this JVM, for the command line, the tests and the benchmarks. */
package io.propolis.embedded;
