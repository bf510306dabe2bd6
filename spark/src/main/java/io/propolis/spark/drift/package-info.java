/** What differs between versions of Spark and Scala, and so is called by name. */
package io.propolis.spark.drift;
