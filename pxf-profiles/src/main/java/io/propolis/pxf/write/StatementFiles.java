package io.propolis.pxf.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.propolis.core.DataException;
import io.propolis.core.io.FileLister;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The files of one INSERT, through which its segments agree with no other contact. One that fails
 * leaves a hidden marker and then withdraws the files that are there. One that succeeds looks for
 * the marker after its file is in place. So in either order no file stays.
 *
 * <p>Statements that share a name are told apart by a round, which is in the names from 1 on.
 */
final class StatementFiles {
  /** A round in which nothing has happened for this long is taken for an earlier statement's. */
  private static final long QUIET_MILLIS = 60_000;

  private static final String OPEN = ".tmp";
  private static final String FAILED = ".failed";
  private static final String EVERY_SEGMENT = "all";

  /** A file of a statement with this name. */
  private static final class Found {
    final FileStatus status;
    final String segment;
    final int round;

    Found(FileStatus status, Matcher name) {
      this.status = status;
      this.segment = name.group(1);
      this.round = name.group(2) == null ? 0 : Integer.parseInt(name.group(2));
    }
  }

  private final FileSystem fileSystem;
  private final Path folder;
  private final Statement statement;
  private final String segment;
  private final int round;
  private boolean othersFailed;

  StatementFiles(FileSystem fileSystem, Path folder, Statement statement) throws IOException {
    this.fileSystem = fileSystem;
    this.folder = folder;
    this.statement = statement;
    this.segment = String.valueOf(statement.segment);
    this.round = statement.mayRepeat ? currentRound(list()) : 0;
  }

  /** The latest round, if it goes on and has not had this segment, and else a new one. */
  private int currentRound(List<Found> all) {
    int latest = all.stream().mapToInt(found -> found.round).max().orElse(-1);
    List<Found> files = all.stream().filter(found -> found.round == latest).collect(toList());
    long since = System.currentTimeMillis() - QUIET_MILLIS;
    boolean goesOn =
        files.stream()
            .anyMatch(
                found ->
                    found.status.getPath().getName().endsWith(OPEN)
                        || found.status.getModificationTime() > since);
    return goesOn && files.stream().noneMatch(found -> found.segment.equals(segment))
        ? latest
        : latest + 1;
  }

  private List<Found> list() throws IOException {
    Pattern names =
        Pattern.compile(
            "\\.?"
                + Pattern.quote(statement.name)
                + "_([0-9]+|"
                + EVERY_SEGMENT
                + ")(?:_([0-9]{1,9}))?\\..*");
    List<Found> files = new ArrayList<>();
    for (FileStatus status :
        fileSystem.exists(folder) ? fileSystem.listStatus(folder) : new FileStatus[0]) {
      Matcher name = names.matcher(status.getPath().getName());
      if (name.matches()) {
        files.add(new Found(status, name));
      }
    }
    return files;
  }

  private String stem(String ofSegment) {
    return statement.name + "_" + ofSegment + (round == 0 ? "" : "_" + round);
  }

  private Path hidden(String ofSegment, String extension) {
    return new Path(folder, "." + stem(ofSegment) + extension);
  }

  Path visible(String extension) {
    return new Path(folder, stem(segment) + extension);
  }

  /** It is there for as long as this segment writes. */
  Path open() {
    return hidden(segment, OPEN);
  }

  /** To be called once this segment's file is visible. */
  void checkOthers() throws IOException {
    if (!fileSystem.exists(hidden(EVERY_SEGMENT, FAILED))) {
      return;
    }
    // This error may reach the user before the first one does, so it repeats that one.
    String reason = "";
    for (Found found : list()) {
      if (reason.isEmpty()
          && found.round == round
          && found.status.getPath().getName().endsWith(FAILED)
          && found.status.getLen() > 0) {
        try (InputStream in = fileSystem.open(found.status.getPath())) {
          reason = org.apache.commons.io.IOUtils.toString(in, UTF_8);
        }
      }
    }
    othersFailed = true;
    throw new DataException("Another segment's write has failed: " + reason);
  }

  /** Removes the statement's visible files, and leaves a note of each segment that took part. */
  void withdraw(String reason) throws IOException {
    mark(hidden(segment, FAILED), othersFailed ? "" : reason);
    mark(hidden(EVERY_SEGMENT, FAILED), "");
    for (Found found : list()) {
      if (found.round == round && FileLister.isVisible(found.status.getPath())) {
        fileSystem.delete(found.status.getPath(), false);
        mark(hidden(found.segment, FAILED), "");
      }
    }
  }

  private void mark(Path marker, String text) throws IOException {
    try (OutputStream out = fileSystem.create(marker, false)) {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      // Another segment may be making the same one.
      if (!fileSystem.exists(marker)) {
        throw e;
      }
    }
  }
}
