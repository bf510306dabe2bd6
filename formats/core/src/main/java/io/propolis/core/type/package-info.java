/** Column types and their parser, the tree of a table's places, and projections of it. */
package io.propolis.core.type;
