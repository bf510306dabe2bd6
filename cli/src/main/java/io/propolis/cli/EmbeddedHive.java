package io.propolis.cli;

import io.propolis.cli.console.Failure;

/** The part of the release that comes in an archive of its own. */
public final class EmbeddedHive {
  private EmbeddedHive() {}

  public static void require(String user) {
    if (EmbeddedHive.class.getResource("/org/apache/tez/dag/app/DAGAppMaster.class") == null) {
      throw new Failure(
          user
              + " needs embedded Hive: unpack the archive whose name ends in -hive.tar.gz in the"
              + " same place as the first");
    }
  }
}
