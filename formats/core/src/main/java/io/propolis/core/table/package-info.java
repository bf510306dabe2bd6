/** A table as its columns and checked properties, with what its engine can hold. */
package io.propolis.core.table;
