/**
 * Tells what a file holds from its first bytes, and decompresses it so that a cut or damaged stream
 * is an error.
 */
package io.propolis.core.compress;
