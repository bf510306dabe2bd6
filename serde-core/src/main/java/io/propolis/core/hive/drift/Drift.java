package io.propolis.core.hive.drift;

import java.time.ZoneId;
import java.util.Arrays;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.jspecify.annotations.Nullable;

/** What differs between hosts, and so is looked up by name and not linked. */
public final class Drift {
  private static final String SPARK_FILE = "org.apache.spark.rdd.InputFileBlockHolder";

  static final boolean IS_SPARK = hasClass("org.apache.spark.sql.hive.HiveInspectors");

  private Drift() {}

  static boolean hasClass(String name) {
    try {
      Class.forName(name, false, Drift.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** Hive's Vectorizer looks for an input format only through its own class loader. */
  public static boolean isOnHivesClassPath() {
    try {
      Class.forName(
          Drift.class.getName(),
          false,
          org.apache.hadoop.hive.ql.exec.Utilities.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** Whether this Hive has a setting, and so puts its default into every job. */
  public static boolean hasSetting(String name) {
    return HiveConf.getConfVars(name) != null;
  }

  /**
   * Calls a getter of MapWork or MapredLocalWork, which gives a LinkedHashMap before Hive 4 and a
   * Map after.
   */
  public static Map<?, ?> map(Object target, String getter) {
    try {
      return (Map<?, ?>) target.getClass().getMethod(getter).invoke(target);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(
          "This version of Hive has no usable " + target.getClass().getSimpleName() + "." + getter,
          e);
    }
  }

  /** The file that this thread is reading, if the host is Spark. */
  public static @Nullable String sparkFile() {
    try {
      return String.valueOf(Class.forName(SPARK_FILE).getMethod("getInputFilePath").invoke(null));
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  /** That of the session whose query this thread plans or runs. */
  static ZoneId sparkSessionZone() {
    try {
      Class<?> settings = Class.forName("org.apache.spark.sql.internal.SQLConf");
      Object id =
          settings.getMethod("sessionLocalTimeZone").invoke(settings.getMethod("get").invoke(null));
      return (ZoneId)
          Class.forName("org.apache.spark.sql.catalyst.util.DateTimeUtils")
              .getMethod("getZoneId", String.class)
              .invoke(null, id);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This version of Spark does not tell its session's zone", e);
    }
  }

  /** The constructor takes a HiveConf in Hive 2.3, and any Configuration later. */
  public static IMetaStoreClient newMetastoreClient(Configuration conf)
      throws ReflectiveOperationException {
    java.lang.reflect.Constructor<?> constructor =
        Arrays.stream(HiveMetaStoreClient.class.getConstructors())
            .filter(candidate -> candidate.getParameterCount() == 1)
            .findFirst()
            .orElseThrow(NoSuchMethodException::new);
    HiveConf settings = new HiveConf(conf, HiveConf.class);
    // That constructor lays Hive's defaults over whatever came from a file.
    conf.getValByRegex("^(hive|metastore)\\.").forEach(settings::set);
    return (IMetaStoreClient) constructor.newInstance(settings);
  }
}
