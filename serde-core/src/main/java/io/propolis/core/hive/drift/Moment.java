package io.propolis.core.hive.drift;

import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * What Hive is doing when it calls a SerDe. It does not say, and gives no other hook into DDL or
 * planning, so this reads the thread's stack. On a Hive that has renamed these methods, it is
 * always {@link #OTHER}, and only the checks that hang on it are lost.
 */
public enum Moment {
  /** ADD COLUMNS or CHANGE COLUMN, of which the SerDe sees only the columns from before. */
  CHANGING_COLUMNS,
  /**
   * CREATE TABLE or IMPORT, which ask for the columns of a bucketed table before they set its
   * formats.
   */
  BUILDING_TABLE,
  /** CREATE or ALTER TABLE, with the table as it would be stored. */
  STORING_TABLE,
  PLANNING_SCAN,
  OTHER;

  public static Moment now() {
    if (!isInSession()) {
      return OTHER;
    }
    StackTraceElement[] stack = new Throwable().getStackTrace();
    if (has(stack, "Operation|DDLTask", "doAlteration|alterTableOrSinglePartition")
        && has(stack, "Table", "getColsForMetastore")) {
      return CHANGING_COLUMNS;
    }
    if (has(stack, "CreateTableDesc", "toTable")) {
      return BUILDING_TABLE;
    }
    if (has(stack, "Table", "checkValidity") && has(stack, "DDLTask", "execute")) {
      return STORING_TABLE;
    }
    return has(stack, "SemanticAnalyzer|CalcitePlannerAction", "genTablePlan|genTableLogicalPlan")
        ? PLANNING_SCAN
        : OTHER;
  }

  /** Whether this is a thread of HiveServer2 or a client, and not a task, a metastore or Spark. */
  public static boolean isInSession() {
    return SessionState.get() != null && !Drift.IS_SPARK;
  }

  private static boolean has(StackTraceElement[] stack, String classEnds, String methods) {
    List<String> names = Arrays.asList(methods.split("\\|", -1));
    return Arrays.stream(stack)
        .anyMatch(
            frame ->
                names.contains(frame.getMethodName())
                    && frame.getClassName().matches(".*(" + classEnds + ")"));
  }

  public boolean isDdl() {
    return this == CHANGING_COLUMNS || this == STORING_TABLE;
  }
}
