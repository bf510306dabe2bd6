package io.propolis.benchmarks.read;

import io.propolis.avro.function.AvroContainerSplit;
import io.propolis.avro.function.AvroToJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;

/** Turns a container in memory into JSON texts, by our functions or by Avro's own reader. */
public final class ValuePass implements Pass {
  private final byte[] container;
  private final boolean ours;
  private long sum;

  public ValuePass(Path file, boolean ours) throws IOException {
    this.container = Files.readAllBytes(file);
    this.ours = ours;
  }

  @Override
  public long run(boolean fullDigest) throws IOException, HiveException {
    sum = 0;
    if (ours) {
      splitAndPrint(fullDigest);
    } else {
      readAndPrint(fullDigest);
    }
    return sum;
  }

  @SuppressWarnings("deprecation")
  private void splitAndPrint(boolean fullDigest) throws HiveException {
    AvroContainerSplit split = new AvroContainerSplit();
    GenericUDF toJson = new AvroToJson();
    split.initialize(
        new ObjectInspector[] {
          PrimitiveObjectInspectorFactory.javaIntObjectInspector,
          PrimitiveObjectInspectorFactory.writableBinaryObjectInspector
        });
    toJson.initialize(
        new ObjectInspector[] {PrimitiveObjectInspectorFactory.writableBinaryObjectInspector});
    split.setCollector(
        row -> {
          Text json =
              (Text)
                  toJson.evaluate(
                      new GenericUDF.DeferredObject[] {
                        new GenericUDF.DeferredJavaObject(((Object[]) row)[2])
                      });
          sum += fullDigest ? texts(json.toString()) : json.getLength();
        });
    split.process(new Object[] {1, new BytesWritable(container)});
  }

  private void readAndPrint(boolean fullDigest) throws IOException {
    try (DataFileStream<GenericRecord> records =
        new DataFileStream<>(new ByteArrayInputStream(container), new GenericDatumReader<>())) {
      for (GenericRecord record = null; records.hasNext(); ) {
        record = records.next(record);
        sum += fullDigest ? texts(record.toString()) : record.toString().length();
      }
    }
  }

  /**
   * Digests the keys and the first value. Avro prints logical types as they are stored, and we do
   * not.
   */
  private static long texts(String json) {
    String tight = json.replace("\": ", "\":").replace(", \"", ",\"");
    long digest = tight.substring(0, tight.indexOf(',')).hashCode();
    for (Matcher key = Pattern.compile("\"\\w+\":").matcher(tight); key.find(); ) {
      digest += key.group().hashCode();
    }
    return digest;
  }
}
