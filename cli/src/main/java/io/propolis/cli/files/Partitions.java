package io.propolis.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.propolis.core.io.PartitionName;
import io.propolis.core.time.Days;
import io.propolis.core.time.IsoTimeParser;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/** The partitions that {@code key=value} folders make, if every file lies under the same keys. */
public final class Partitions {
  /** Hive's MSCK refuses a folder with an escape in its name. */
  private static final Pattern USUAL_FOLDER = Pattern.compile("\\w+=[\\w .-]+");

  private final Source source;
  private final List<String> keys;
  private final boolean uneven;
  private final Map<Path, List<String>> values = new TreeMap<>();
  private boolean hasPlainFolders;
  private boolean hasOddFolders;

  public Partitions(Source source) {
    this.source = source;
    Set<List<String>> keyLists =
        source.files().stream()
            .map(file -> leading(file).stream().map(PartitionName::key).toList())
            .collect(Collectors.toSet());
    uneven = keyLists.size() > 1;
    keys = uneven ? List.of() : keyLists.iterator().next();
    for (Source.DataFile file : source.files()) {
      List<String> folders = source.foldersAbove(file);
      hasPlainFolders |= folders.size() > keys.size();
      hasOddFolders |= !folders.stream().allMatch(USUAL_FOLDER.asMatchPredicate());
      Path partition = file.path();
      for (int i = keys.size(); i <= folders.size(); i++) {
        partition = partition.getParent();
      }
      values.put(
          partition, leading(file).stream().limit(keys.size()).map(PartitionName::value).toList());
    }
  }

  /** The keys and values of the folders above a file, down to the first folder that has none. */
  public List<PartitionName> leading(Source.DataFile file) {
    return source.foldersAbove(file).stream()
        .takeWhile(name -> name.matches("(?s)[^=]+=.+"))
        .map(name -> requireNonNull(PartitionName.parse(name)))
        .toList();
  }

  public List<String> keys() {
    return keys;
  }

  /** The keys as names of columns that follow the given ones. */
  public List<String> namesAfter(List<String> columns) {
    Names taken = new Names(columns);
    return keys.stream()
        .map(
            key ->
                taken.unique(
                    Names.isLegal(key) ? key.toLowerCase(Locale.ROOT) : Names.legal(key, "part")))
        .toList();
  }

  /** What a reader would not expect of the folders, given the names that their keys have got. */
  public List<String> notes(List<String> names) {
    if (uneven) {
      return List.of(
          "Folders named key=value make no columns here, as the files do not all lie under the same"
              + " keys");
    }
    return IntStream.range(0, keys.size())
        .filter(i -> !names.get(i).equalsIgnoreCase(keys.get(i)))
        .mapToObj(i -> "The folders named " + keys.get(i) + "=... fill the column " + names.get(i))
        .toList();
  }

  public Map<Path, List<String>> valuesByFolder() {
    return values;
  }

  /** Whether there are folders inside the partitions, or inside a table that has none. */
  public boolean hasPlainFolders() {
    return hasPlainFolders;
  }

  /** Whether an engine that searches the table's folder finds just these, and nothing to refuse. */
  public boolean areDiscoverable() {
    return !hasOddFolders && !hasPlainFolders && !source.hasEmptyEntries();
  }

  /**
   * A type under which every value is spelled as its folder spells it. That goes for a default
   * partition too, which Hive 4.0 cannot add to any other type than a string.
   */
  public ColumnType typeOf(int key) {
    List<String> texts = values.values().stream().map(list -> list.get(key)).toList();
    if (texts.stream().allMatch(text -> text.matches("0|-?[1-9][0-9]{0,17}"))) {
      return ColumnType.of(Kind.BIGINT);
    }
    return ColumnType.of(
        texts.stream()
                .allMatch(
                    text ->
                        text.length() == 10
                            && IsoTimeParser.plainDate(text.getBytes(UTF_8), 0) != Days.NONE)
            ? Kind.DATE
            : Kind.STRING);
  }
}
