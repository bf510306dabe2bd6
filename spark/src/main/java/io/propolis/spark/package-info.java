/** The two data sources, and what they add to Spark's planner. */
package io.propolis.spark;
