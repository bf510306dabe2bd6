/**
 * The value rules: a sink for each column type stores a value in a vector, or says why it does not
 * fit. Every format and function converts through them.
 */
package io.propolis.core.value;
