/** Paths into a record, and the rules by which a key matches a name. */
package io.propolis.core.path;
