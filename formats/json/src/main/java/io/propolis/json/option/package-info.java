/** The table properties that only JSON has. */
package io.propolis.json.option;
