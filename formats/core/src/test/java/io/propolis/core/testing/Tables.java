package io.propolis.core.testing;

import io.propolis.core.table.Engine;
import io.propolis.core.table.Table;
import io.propolis.core.table.TableProperties;
import io.propolis.core.time.HostClock;
import io.propolis.core.type.TypeParser;
import java.util.HashMap;
import java.util.Map;

/**
 * Defines tables from a list such as {@code a:int,b:string} and alternating property names and
 * values.
 */
public final class Tables {
  private Tables() {}

  public static Table of(String columns, String... properties) {
    return of(HostClock.WALL_CLOCK, columns, properties);
  }

  public static Table of(HostClock clock, String columns, String... properties) {
    return new Table(
        TypeParser.parse("struct<" + columns + ">"),
        new TableProperties(pairs(properties)),
        Engine.of(clock));
  }

  public static Map<String, String> pairs(String... items) {
    Map<String, String> map = new HashMap<>();
    for (int i = 0; i < items.length; i += 2) {
      map.put(items[i], items[i + 1]);
    }
    return map;
  }
}
