package org.apache.hadoop.hive.serde2;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/**
 * What Hive 4 asks of a SerDe for CREATE TABLE LIKE FILE. The jar declares it too, so that its
 * SerDes still load in the Hives that lack it.
 */
public interface SchemaInference {
  List<FieldSchema> readSchema(Configuration conf, String path) throws SerDeException;
}
