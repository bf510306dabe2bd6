package io.propolis.benchmarks.read;

import io.propolis.benchmarks.data.DataSet;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** A type as the general JSON parsers walk it: with a struct's wanted fields by name. */
final class Shape {
  final Kind kind;
  final int index;
  final Shape[] children;
  final Map<String, Shape> fields = new HashMap<>();

  private Shape(ColumnType type, int index) {
    this.kind = type.kind();
    this.index = index;
    this.children =
        IntStream.range(0, type.children().size())
            .mapToObj(i -> new Shape(type.children().get(i), i))
            .toArray(Shape[]::new);
    for (int i = 0; i < type.names().size(); i++) {
      fields.put(type.names().get(i), children[i]);
    }
  }

  static Shape of(DataSet data, int[] columns) {
    Shape row = new Shape(data.type(), 0);
    row.fields.values().removeIf(field -> Arrays.binarySearch(columns, field.index) < 0);
    return row;
  }

  /**
   * A date or timestamp, cut from its text by position, which is the least that a program could do.
   */
  long time(String text) {
    long day =
        LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10)).toEpochDay();
    return Digest.of(
        kind == Kind.DATE
            ? day
            : (((day * 24 + number(text, 11, 13)) * 60 + number(text, 14, 16)) * 60
                        + number(text, 17, 19))
                    * 1000
                + number(text, 20, 23));
  }

  private static int number(String text, int start, int end) {
    int value = 0;
    for (int i = start; i < end; i++) {
      value = value * 10 + text.charAt(i) - '0';
    }
    return value;
  }
}
