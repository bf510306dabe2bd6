/** The seeded data sets. */
package io.propolis.benchmarks.data;
