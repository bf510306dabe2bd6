/** What {@code propolis check} finds, and how it says so. */
package io.propolis.cli.check;
