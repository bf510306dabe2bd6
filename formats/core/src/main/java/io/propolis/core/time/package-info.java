/**
 * Dates and times as text and as numbers, and the clock and calendar in which a host keeps them.
 */
package io.propolis.core.time;
