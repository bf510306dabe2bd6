/** Races the readers and writers against their peers, each in a JVM of its own. */
package io.propolis.benchmarks;
