package io.propolis.avro.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.propolis.avro.container.ContainerReader;
import io.propolis.avro.container.ContainerRecords;
import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.DatumInput;
import io.propolis.avro.datum.Skipper;
import io.propolis.avro.value.SchemaCache;
import io.propolis.core.DataException;
import io.propolis.core.hive.function.SessionSettings;
import io.propolis.core.hive.function.Signature;
import io.propolis.core.table.Limits;
import io.propolis.core.text.Excerpt;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.jspecify.annotations.Nullable;

/** Splits a container file into Avro values, a block at a time. */
@Description(
    name = "avro_container_split",
    value = "_FUNC_(id, container) - A row for each record of an Avro container file",
    extended =
        "The columns are out_container_id, avro_object_id (from 0) and avro_value. A NULL container"
            + " gives one row with the last two NULL.\n"
            + "Example:\n"
            + "  > SELECT t.* FROM containers LATERAL VIEW _FUNC_(id, container) t;")
public final class AvroContainerSplit extends GenericUDTF {
  private static final String NAME = "avro_container_split";

  private transient ObjectInspector @Nullable [] inspectors;
  private transient Limits limits = Limits.DEFAULT;
  private transient @Nullable SchemaCache<Skipper> schemas;

  @Override
  @SuppressWarnings("deprecation")
  public StructObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    Signature.check(NAME, arguments, 2, Signature.Argument.SCALAR, Signature.Argument.BINARY);
    inspectors = arguments;
    limits = SessionSettings.limits();
    schemas = new SchemaCache<>(schema -> new Skipper.Planner().of(schema));
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        Arrays.asList("out_container_id", "avro_object_id", "avro_value"),
        Arrays.asList(
            ObjectInspectorUtils.getStandardObjectInspector(
                arguments[0], ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE),
            PrimitiveObjectInspectorFactory.writableIntObjectInspector,
            PrimitiveObjectInspectorFactory.writableBinaryObjectInspector));
  }

  @Override
  public void process(Object[] arguments) throws HiveException {
    ObjectInspector[] types = requireNonNull(inspectors);
    @Nullable Object[] row = {
      ObjectInspectorUtils.copyToStandardObject(
          arguments[0], types[0], ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE),
      null,
      null
    };
    if (arguments[1] == null) {
      forward(row);
      return;
    }
    BytesWritable container =
        PrimitiveObjectInspectorUtils.getBinary(arguments[1], (PrimitiveObjectInspector) types[1]);
    try (ContainerReader reader =
        ContainerReader.open(
            new ByteArrayInputStream(container.getBytes(), 0, container.getLength()), limits)) {
      if (reader != null) {
        split(reader, row);
      }
    } catch (DatumException | IOException e) {
      throw new HiveException(
          new DataException(
              NAME + ": container " + Excerpt.of(String.valueOf(row[0])) + ": " + e.getMessage()));
    }
  }

  private void split(ContainerReader reader, @Nullable Object[] row)
      throws IOException, HiveException {
    byte[] text = reader.header().schemaText().getBytes(UTF_8);
    SchemaCache.Entry<Skipper> schema = requireNonNull(schemas).ofText(text, text.length);
    DatumInput in = new DatumInput(limits);
    ContainerRecords records = new ContainerRecords(reader, schema.schema, in);
    ValueBuilder values = new ValueBuilder(limits);
    IntWritable number = new IntWritable();
    row[1] = number;
    for (int count = 0; records.next(true); count = Math.incrementExact(count)) {
      int start = in.position();
      schema.plan.skip(in);
      records.taken(1);
      values.start(schema.text).bytes().write(in.buffer(), start, in.position() - start);
      number.set(count);
      row[2] = values.finish();
      forward(row);
    }
  }

  @Override
  public void close() {}

  @Override
  public String toString() {
    return NAME;
  }
}
