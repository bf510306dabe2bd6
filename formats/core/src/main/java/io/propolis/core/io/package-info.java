/** Files on Hadoop's file systems, and the one way to list them. */
package io.propolis.core.io;
