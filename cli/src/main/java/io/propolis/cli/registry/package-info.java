/** Copies the schemas of a Confluent-compatible registry into a folder. */
package io.propolis.cli.registry;
