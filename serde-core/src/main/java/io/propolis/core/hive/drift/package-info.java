/** Everything that differs between Hive's versions, and the probes that tell them apart. */
package io.propolis.core.hive.drift;
