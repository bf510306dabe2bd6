package io.propolis.cli.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.propolis.cli.files.Source;
import io.propolis.core.io.PartitionName;
import io.propolis.core.time.Days;
import io.propolis.core.time.IsoTimeParser;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** The partitions that {@code key=value} folders make, if every file lies under the same keys. */
final class Partitions {

  private final List<String> keys;
  private final Map<Path, List<String>> values = new TreeMap<>();
  private boolean hasPlainFolders;

  Partitions(Source source) {
    Set<List<String>> keyLists =
        source.files().stream()
            .map(file -> leading(source, file).map(name -> name.split("=", 2)[0]).toList())
            .collect(Collectors.toSet());
    keys = keyLists.size() == 1 ? keyLists.iterator().next() : List.of();
    for (Source.DataFile file : source.files()) {
      List<String> folders = source.foldersAbove(file);
      hasPlainFolders |= folders.size() > keys.size();
      Path partition = file.path();
      for (int i = keys.size(); i <= folders.size(); i++) {
        partition = partition.getParent();
      }
      values.put(
          partition,
          folders.subList(0, keys.size()).stream()
              .map(name -> requireNonNull(PartitionName.parse(name)).value())
              .toList());
    }
  }

  private static Stream<String> leading(Source source, Source.DataFile file) {
    return source.foldersAbove(file).stream().takeWhile(name -> name.matches("[^=]+=.+"));
  }

  List<String> keys() {
    return keys;
  }

  Map<Path, List<String>> valuesByFolder() {
    return values;
  }

  /** Whether there are folders inside the partitions, or inside a table that has none. */
  boolean hasPlainFolders() {
    return hasPlainFolders;
  }

  /**
   * A type under which every value is spelled as its folder spells it. That goes for a default
   * partition too, which Hive 4.0 cannot add to any other type than a string.
   */
  String typeOf(int key) {
    List<String> texts = values.values().stream().map(list -> list.get(key)).toList();
    if (texts.stream().allMatch(text -> text.matches("0|-?[1-9][0-9]{0,8}"))) {
      return "INT";
    }
    return texts.stream()
            .allMatch(
                text ->
                    text.length() == 10
                        && IsoTimeParser.plainDate(text.getBytes(UTF_8), 0) != Days.NONE)
        ? "DATE"
        : "STRING";
  }
}
