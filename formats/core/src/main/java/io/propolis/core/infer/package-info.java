/** What inference gives, whatever the format: columns, properties, and notes for the user. */
package io.propolis.core.infer;
