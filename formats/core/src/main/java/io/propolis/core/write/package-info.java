/** Rows of vectors as bytes, and values as text or JSON. */
package io.propolis.core.write;
