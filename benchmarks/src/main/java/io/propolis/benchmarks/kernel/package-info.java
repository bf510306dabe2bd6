/** JMH benchmarks of the loops over bytes. */
package io.propolis.benchmarks.kernel;
