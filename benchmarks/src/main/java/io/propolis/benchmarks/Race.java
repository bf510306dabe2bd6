package io.propolis.benchmarks;

import io.propolis.benchmarks.data.DataFiles;
import io.propolis.benchmarks.data.DataSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * Runs contestants over the same files, checks that they agree, and prints each as a multiple of
 * the first.
 */
final class Race {
  private final DataFiles files;
  private final String format;
  private final List<String> titles = new ArrayList<>();
  private final List<String> contestants = new ArrayList<>();
  private final List<Jvm> jvms = new ArrayList<>();

  Race(DataFiles files, String format) {
    this.files = files;
    this.format = format;
  }

  Race enter(String title, Jvm jvm, Object contestant) {
    titles.add(title);
    jvms.add(jvm);
    contestants.add(contestant.toString());
    return this;
  }

  void run(List<DataSet> dataSets, String... projections) throws IOException, InterruptedException {
    System.out.println(
        "\n| Data, columns | "
            + titles.get(0)
            + ", rows/s | "
            + String.join(" | ", titles.subList(1, titles.size()))
            + " |");
    System.out.println(String.join("", Collections.nCopies(titles.size() + 1, "|---")) + "|");
    for (DataSet data : dataSets) {
      for (String columns : projections) {
        System.out.println(line(data, columns));
      }
    }
  }

  private String line(DataSet data, String columns) throws IOException, InterruptedException {
    Path file = files.get(data, data.rows(), format);
    List<Contestant> field = new ArrayList<>();
    for (int i = 0; i < contestants.size(); i++) {
      field.add(new Contestant(jvms.get(i), "1g", contestants.get(i), data, file, columns));
    }
    Contestant.race(field);
    Contestant first = field.get(0);
    StringBuilder line =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "| %s, %s | %,d |",
                data.name().toLowerCase(Locale.ROOT),
                columns,
                Math.round(data.rows() * 1e6 / first.medianNanos()) * 1000));
    for (int i = 1; i < contestants.size(); i++) {
      if (field.get(i).digest() != first.digest()) {
        throw new IllegalStateException(
            titles.get(i) + " and " + titles.get(0) + " disagree about " + file);
      }
      line.append(String.format(Locale.ROOT, " %.1f |", field.get(i).timesAsFastAs(first)));
    }
    return line.toString();
  }
}
