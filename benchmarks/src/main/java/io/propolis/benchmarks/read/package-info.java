/** One pass of each contestant over a file, with a digest that shows they agree. */
package io.propolis.benchmarks.read;
