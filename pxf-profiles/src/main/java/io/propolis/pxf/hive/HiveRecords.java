package io.propolis.pxf.hive;

import io.propolis.core.TableException;
import io.propolis.core.table.TableProperties;
import io.propolis.pxf.files.Piece;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.hive.ql.io.orc.OrcFile;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** The records of a piece as Hive's input format gives them, for its SerDe. */
final class HiveRecords implements Closeable {
  /** Fills the given record or a new one, and gives null at the end. */
  private interface Source {
    @Nullable Writable next(@Nullable Writable spare) throws IOException;
  }

  private final Source source;
  private final Closeable reader;
  private final int footerLines;

  /** The lines that are held back in case they are the footer. */
  private final Deque<Writable> ahead = new ArrayDeque<>();

  private @Nullable Writable spare;
  private long headerLines;
  private boolean done;

  /** With {@code inUtc}, ORC's wall clocks do not pass through the JVM's zone, which lacks some. */
  @SuppressWarnings("unchecked")
  HiveRecords(Piece piece, HivePartition partition, JobConf job, boolean inUtc) throws IOException {
    TableProperties lines = new TableProperties(partition.properties());
    headerLines = lines.getInt("skip.header.line.count", 0, 0, Integer.MAX_VALUE);
    footerLines = lines.getInt("skip.footer.line.count", 0, 0, 1000);
    // Lines can be counted only by one reader for the whole file.
    boolean whole = headerLines + footerLines > 0;
    done = whole && piece.start() > 0;
    long length =
        whole && !done
            ? piece.path().getFileSystem(job).getFileStatus(piece.path()).getLen()
            : piece.length();
    if (inUtc) {
      OrcFile.ReaderOptions options = OrcFile.readerOptions(job);
      useUtc(options);
      org.apache.hadoop.hive.ql.io.orc.RecordReader rows =
          OrcInputFormat.createReaderFromFile(
              OrcFile.createReader(piece.path(), options), job, piece.start(), length);
      source = record -> rows.hasNext() ? (Writable) rows.next(record) : null;
      // Not every version of these readers is Closeable.
      reader = () -> rows.close();
    } else {
      RecordReader<Object, Writable> rows =
          ((InputFormat<Object, Writable>) create(partition.inputFormat, job))
              .getRecordReader(
                  new FileSplit(piece.path(), piece.start(), length, new String[0]),
                  job,
                  Reporter.NULL);
      Object key = rows.createKey();
      source =
          record -> {
            Writable value = record != null ? record : rows.createValue();
            return rows.next(key, value) ? value : null;
          };
      reader = () -> rows.close();
    }
  }

  /** Through ORC's own class, as Hive's has this method only from 3.1 on. */
  private static void useUtc(org.apache.orc.OrcFile.ReaderOptions options) {
    options.useUTCTimestamp(true);
  }

  static Object create(String className, JobConf job) {
    try {
      return org.apache.hadoop.util.ReflectionUtils.newInstance(job.getClassByName(className), job);
    } catch (ClassNotFoundException e) {
      throw new TableException(
          "The table needs " + className + ". Put its jar in the agent's lib folder");
    }
  }

  /** Gives null at the end. A record lasts until the next call. */
  @Nullable Writable next() throws IOException {
    while (!done && ahead.size() <= footerLines) {
      Writable value = source.next(spare);
      spare = null;
      done = value == null;
      if (value != null && headerLines-- <= 0) {
        ahead.add(value);
      }
    }
    spare = done ? null : ahead.remove();
    return spare;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
