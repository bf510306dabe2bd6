package io.propolis.json;

import org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat;
import org.apache.hadoop.io.Text;

/**
 * Writes a record on each line. Hive names files after their codec only for subclasses of this
 * base.
 */
public final class JsonOutputFormat extends HiveIgnoreKeyTextOutputFormat<Text, Text> {}
