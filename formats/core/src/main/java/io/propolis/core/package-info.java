/** The errors that are meant for users: about data, and about the definition of a table. */
package io.propolis.core;
