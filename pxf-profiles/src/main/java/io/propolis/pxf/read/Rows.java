package io.propolis.pxf.read;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one piece of a file. */
public interface Rows extends Closeable {
  /** One for each column of the external table. They stay the same objects from row to row. */
  List<Cell> cells();

  boolean next() throws IOException;

  /** Why the current row is bad, or null if it is not. */
  @Nullable String rejection();

  /** Names the file and the place of the current row. */
  String locate();
}
