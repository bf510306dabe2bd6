/** The base of the SQL functions: their signatures, arguments and results. */
package io.propolis.core.hive.function;
