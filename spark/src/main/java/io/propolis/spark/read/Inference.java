package io.propolis.spark.read;

import static java.util.stream.Collectors.toList;

import io.propolis.avro.infer.AvroInference;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.DataException;
import io.propolis.core.TableException;
import io.propolis.core.infer.Fitting;
import io.propolis.core.infer.InferredTable;
import io.propolis.core.io.HadoopFile;
import io.propolis.core.table.TableProperties;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.json.infer.Survey;
import io.propolis.json.infer.Surveyor;
import io.propolis.spark.drift.Variants;
import io.propolis.spark.table.Format;
import io.propolis.spark.table.SourceOptions;
import io.propolis.spark.table.SparkTypes;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the columns of files, on the executors. A source cannot add to its own options, so nothing
 * is found that would need a property.
 */
public final class Inference {
  private static final Logger LOG = LoggerFactory.getLogger(Inference.class);
  private static final long SPLIT_BYTES = 128L << 20;
  private static final int TASKS_FOR_EACH_CORE = 4;

  private static final class Split implements Serializable {
    private static final long serialVersionUID = 1L;

    final URI file;
    final long start;
    final long length;

    Split(URI file, long start, long length) {
      this.file = file;
      this.start = start;
      this.length = length;
    }
  }

  private final JavaSparkContext context;
  private final SourceOptions options;
  private final Configuration conf;
  private final Map<String, String> properties;

  public Inference(SparkSession session, SourceOptions options, Configuration conf) {
    this.context = JavaSparkContext.fromSparkContext(session.sparkContext());
    this.options = options;
    this.conf = conf;
    this.properties = options.properties();
  }

  /** It has no fields if no record has a key. */
  public StructType of(List<FileStatus> files) {
    String whole = options.get("singleVariantColumn");
    if (whole != null) {
      return new StructType().add(whole, Variants.type());
    }
    InferredTable found = options.format() == Format.JSON ? json(files) : avro(files);
    found.properties().forEach(this::require);
    if (found.hasMoreColumns() && !properties.containsKey(TableProperties.UNMAPPED_COLUMN)) {
      throw new TableException(
          "The files have more keys than a table should have columns. Give a schema, or "
              + TableProperties.UNMAPPED_COLUMN
              + " for the rest");
    }
    found.notes().forEach(LOG::warn);
    found.forgetRemarks();
    Fitting fitting = new Fitting(found, found.row(), properties, Collections.emptyMap());
    ColumnType row = fitting.withNamedColumns(fitting.row().withScalars(this::inSpark));
    return (StructType) SparkTypes.toSpark(options.format() == Format.JSON ? sorted(row) : row);
  }

  private void require(String property, String value) {
    if (!value.equals(properties.get(property))) {
      throw new TableException(
          "The records' keys look like data. For a map of them set the option "
              + property
              + "="
              + value
              + ", or give a schema");
    }
  }

  private ColumnType inSpark(ColumnType scalar) {
    boolean timesAsText = options.get("inferTimestamp") != null && !options.isOn("inferTimestamp");
    boolean asText = scalar.kind().isTime() ? timesAsText : options.isOn("primitivesAsString");
    if (asText && options.format() == Format.JSON) {
      return ColumnType.of(Kind.STRING);
    }
    // Only an instant is read with the pattern that Spark's users know.
    boolean patterned =
        scalar.kind() == Kind.TIMESTAMP && options.patternOf(Kind.TIMESTAMPTZ) != null;
    return (patterned ? scalar.withKind(Kind.TIMESTAMPTZ) : scalar).nearestInSpark();
  }

  /**
   * Spark's own reader sorts the fields, and jobs count on their places. So do rows by position.
   */
  private static ColumnType sorted(ColumnType type) {
    List<ColumnType> children = type.children().stream().map(Inference::sorted).collect(toList());
    if (type.kind() != Kind.STRUCT || type.names().contains("_col0")) {
      return type.withChildren(children);
    }
    Map<String, ColumnType> fields = new TreeMap<>();
    type.names().forEach(name -> fields.put(name, children.get(fields.size())));
    return ColumnType.struct(new ArrayList<>(fields.keySet()), new ArrayList<>(fields.values()));
  }

  private InferredTable json(List<FileStatus> files) {
    double share = Double.parseDouble(Objects.toString(options.get("samplingRatio"), "1"));
    List<Split> splits = new ArrayList<>();
    for (FileStatus file : files) {
      for (long start = 0; start < file.getLen(); start += SPLIT_BYTES) {
        long length = Math.min(SPLIT_BYTES, file.getLen() - start);
        splits.add(
            new Split(
                file.getPath().toUri(),
                start,
                Math.max(1, Math.min(length, (long) (length * share)))));
      }
    }
    Map<String, String> surveyed = new HashMap<>(properties);
    String pattern = options.patternOf(Kind.TIMESTAMPTZ);
    if (pattern != null) {
      surveyed.merge(
          TableProperties.TIME_FORMATS,
          SourceOptions.asItem(pattern),
          (others, own) -> own + "," + others);
    }
    Survey survey =
        inTasks(splits, (part, settings) -> survey(part, surveyed, settings)).stream()
            .reduce(new Survey(), Survey::add);
    String corrupt = options.get("columnNameOfCorruptRecord");
    if (options.isPermissive() && survey.malformed() > 0 && corrupt != null) {
      properties.putIfAbsent(TableProperties.ERROR_COLUMN, corrupt);
    }
    InferredTable found = survey.toTable();
    return passesOverCorruptFiles() ? found : found.ofAllFiles();
  }

  private static Survey survey(
      List<Split> splits, Map<String, String> properties, Configuration conf) throws IOException {
    Surveyor surveyor = new Surveyor(properties);
    for (Split split : splits) {
      surveyor.read(
          new HadoopFile(new Path(split.file), conf), split.start, split.length, Long.MAX_VALUE);
    }
    return surveyor.survey();
  }

  private InferredTable avro(List<FileStatus> files) {
    Schema declared = SchemaFiles.declared(new TableProperties(properties), conf);
    if (declared != null) {
      return AvroInference.ofSchemas(Collections.singletonList(declared.toString()));
    }
    boolean tolerant = passesOverCorruptFiles();
    List<Split> splits =
        files.stream()
            .map(file -> new Split(file.getPath().toUri(), 0, file.getLen()))
            .collect(toList());
    Set<String> schemas = new LinkedHashSet<>();
    inTasks(splits, (part, settings) -> schemas(part, tolerant, settings)).forEach(schemas::addAll);
    return AvroInference.ofSchemas(schemas);
  }

  private static Set<String> schemas(List<Split> files, boolean tolerant, Configuration conf)
      throws IOException {
    Set<String> schemas = new LinkedHashSet<>();
    for (Split file : files) {
      try {
        schemas.add(AvroInference.schemaOf(new HadoopFile(new Path(file.file), conf)));
      } catch (DataException e) {
        if (!tolerant) {
          throw e;
        }
      }
    }
    return schemas;
  }

  private boolean passesOverCorruptFiles() {
    return options.get("ignoreCorruptFiles") != null
        ? options.isOn("ignoreCorruptFiles")
        : conf.getBoolean("spark.sql.files.ignoreCorruptFiles", false);
  }

  /** Gives the tasks' results in the order of the files' paths, so that fields keep one order. */
  private <T> List<T> inTasks(
      List<Split> splits,
      org.apache.spark.api.java.function.Function2<List<Split>, Configuration, T> task) {
    splits.sort(Comparator.comparing(split -> split.file));
    Broadcast<SerializableConfiguration> settings =
        context.broadcast(new SerializableConfiguration(conf));
    int tasks =
        Math.max(1, Math.min(splits.size(), TASKS_FOR_EACH_CORE * context.defaultParallelism()));
    return context
        .parallelize(splits, tasks)
        .glom()
        .map(part -> task.call(part, settings.value().value()))
        .collect();
  }
}
