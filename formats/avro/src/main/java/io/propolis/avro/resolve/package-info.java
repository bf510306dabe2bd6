/**
 * Decides how a writer's schema meets a column or a reader's schema. The result is a plan made of
 * data, which tables, functions and PXF all follow.
 */
package io.propolis.avro.resolve;
