/**
 * The scan that every engine reads through. A format's cursor decodes records and notes their
 * faults, and the scan applies the table's policies to them.
 */
package io.propolis.core.scan;
