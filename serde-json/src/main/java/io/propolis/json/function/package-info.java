/** The SQL functions over JSON in a value. */
package io.propolis.json.function;
