/** Makes, grows, rewinds and shrinks column vectors, and counts the memory that they take. */
package io.propolis.core.vector;
