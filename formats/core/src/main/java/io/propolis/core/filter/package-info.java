/** Conditions that let a scan drop rows early. They never drop a row that the engine would keep. */
package io.propolis.core.filter;
