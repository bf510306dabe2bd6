package io.propolis.pxf.hive;

import static java.util.stream.Collectors.joining;

import io.propolis.core.TableException;
import io.propolis.core.hive.HiveTable;
import io.propolis.core.hive.HiveTypes;
import io.propolis.core.table.TableProperties;
import io.propolis.core.time.Days;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import io.propolis.pxf.files.Piece;
import io.propolis.pxf.table.ExternalTable;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/**
 * How to make the agent's Hive library give a piece as the table's own Hive would. Under a stock
 * name, the library's own answer is the one that is wanted.
 */
final class ReaderSetup {
  private static final String POSITIONAL = "orc.force.positional.evolution";
  private static final String BY_INDEX = "parquet.column.index.access";
  private static final ColumnType STRING = ColumnType.of(Kind.STRING);

  /** The columns of the files. */
  final ColumnType stored;

  final StoredTimes times;
  final boolean orcInUtc;

  private final HivePartition partition;
  private final Configuration conf;
  private final boolean stock;
  private final boolean oldLibrary = HiveTypes.clock().holdsInstants();

  /** Hive 2.3 parses text in the JVM's zone, which moves the times that it skips. */
  private final boolean timesAsText;

  ReaderSetup(Piece piece, ExternalTable external) throws IOException {
    partition = (HivePartition) piece.partition();
    conf = external.conf();
    stock = external.isStock();
    boolean mends = oldLibrary && !stock;
    ParquetFooter footer = mends && partition.isParquet() ? new ParquetFooter(piece, conf) : null;
    orcInUtc = mends && partition.isOrc();
    timesAsText =
        mends
            && partition.isDelimited()
            && !partition.properties().containsKey(TableProperties.TIME_FORMATS);
    stored =
        footer == null
            ? partition.ownColumns
            : footer.stored(
                partition.columns, Boolean.parseBoolean(partition.properties().get(BY_INDEX)));
    if (footer != null) {
      times = footer.times();
    } else if (orcInUtc) {
      times = new StoredTimes(Days::fromHybrid, Days::secondFromHybrid);
    } else {
      // Binary RC files say nothing of their times, which are instants before Hive 3 and wall
      // clocks after.
      times =
          mends && partition.hive >= 3 && !partition.isDelimited()
              ? StoredTimes.AS_THEY_ARE
              : StoredTimes.ofLibrary();
    }
  }

  /** What the library is told in place of a type. */
  ColumnType forLibrary(ColumnType type) {
    return type.withScalars(
        scalar -> {
          if (timesAsText && scalar.kind().isTime()) {
            return STRING;
          }
          return oldLibrary && scalar.kind() == Kind.TIMESTAMPTZ
              ? ColumnType.of(Kind.TIMESTAMP)
              : scalar;
        });
  }

  /** Hive 2.3 has no timestamp with a zone, and cannot even open an ORC file that has one. */
  void checkReadable(List<Integer> wanted) {
    for (int i = 0; oldLibrary && !timesAsText && i < stored.children().size(); i++) {
      if (hasInstant(stored.children().get(i)) && (partition.isOrc() || wanted.contains(i))) {
        throw new TableException(
            "The agent's Hive 2.3 cannot read the timestamp with local time zone of column "
                + stored.names().get(i)
                + " in this format. It can in text and Avro");
      }
    }
  }

  private static boolean hasInstant(ColumnType type) {
    return type.kind() == Kind.TIMESTAMPTZ
        || type.children().stream().anyMatch(ReaderSetup::hasInstant);
  }

  Properties properties() {
    Properties properties = partition.toProperties();
    HiveTable.declareColumns(properties, forLibrary(stored));
    return properties;
  }

  /** Takes the positions of the columns to read. */
  JobConf job(List<Integer> wanted) {
    JobConf job = new JobConf(conf);
    Properties properties = properties();
    job.setBoolean(POSITIONAL, conf.getBoolean(POSITIONAL, !stock && partition.hive >= 4));
    job.setBoolean(
        ParquetFooter.SKIP_CONVERSION,
        conf.getBoolean(ParquetFooter.SKIP_CONVERSION, !oldLibrary) && (stock || !oldLibrary));
    // Only these are copied, so that a table's owner cannot change the server's settings.
    Stream.of("columns", "columns.types", BY_INDEX, POSITIONAL)
        .filter(properties::containsKey)
        .forEach(name -> job.set(name, properties.getProperty(name)));
    job.set("schema.evolution.columns", properties.getProperty("columns"));
    job.set("schema.evolution.columns.types", properties.getProperty("columns.types"));
    job.setBoolean("hive.io.file.read.all.columns", false);
    job.set(
        "hive.io.file.readcolumn.ids", wanted.stream().map(String::valueOf).collect(joining(",")));
    job.set(
        "hive.io.file.readcolumn.names",
        wanted.stream().map(stored.names()::get).collect(joining(",")));
    return job;
  }
}
