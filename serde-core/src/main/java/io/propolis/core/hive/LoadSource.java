package io.propolis.core.hive;

import io.propolis.core.TableException;
import io.propolis.core.hive.drift.Moment;
import io.propolis.core.table.TableProperties;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * The table that Hive makes up over the files of a LOAD DATA which it has to turn into an INSERT.
 * LoadSemanticAnalyzer copies it from the target without its TBLPROPERTIES, so this puts those
 * back.
 */
final class LoadSource {
  private static final String SUFFIX = "__temp_table_for_load_data__";

  private LoadSource() {}

  static boolean is(@Nullable String table) {
    return table != null && table.toLowerCase(Locale.ROOT).endsWith(SUFFIX);
  }

  /**
   * The target's properties: from the metastore while the query is planned, and then from its
   * settings.
   */
  static Map<String, String> lostProperties(String table, Configuration conf) {
    String target = table.substring(0, table.length() - SUFFIX.length());
    String prefix = "io.propolis.load." + target.toLowerCase(Locale.ROOT) + ":";
    Configuration settings = Moment.isInSession() ? QuerySettings.get() : conf;
    if (Moment.isInSession()) {
      namesIn(settings, prefix).forEach(settings::unset);
      try {
        Hive.get(false)
            .getTable(target)
            .getParameters()
            .forEach(
                (name, value) -> {
                  if (TableProperties.isRelevant(name)) {
                    settings.set(prefix + name, value);
                  }
                });
      } catch (HiveException e) {
        throw new TableException(
            "Cannot get the properties of " + target + " for LOAD DATA: " + e.getMessage());
      }
    }
    Map<String, String> properties = new HashMap<>();
    namesIn(settings, prefix)
        .forEach(name -> properties.put(name.substring(prefix.length()), settings.getRaw(name)));
    return properties;
  }

  private static Set<String> namesIn(Configuration settings, String prefix) {
    return settings.getValByRegex("^" + Pattern.quote(prefix)).keySet();
  }
}
