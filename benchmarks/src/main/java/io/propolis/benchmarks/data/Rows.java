package io.propolis.benchmarks.data;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Generates the rows of the data sets. */
final class Rows {
  private static final String[] WORDS = {
    "harbour",
    "kiln",
    "orchard",
    "lantern",
    "meadow",
    "quarry",
    "thistle",
    "willow",
    "copper",
    "ember",
    "fallow",
    "garnet",
    "hollow",
    "juniper",
    "linen",
    "marble",
    "nettle",
    "osprey",
    "pebble",
    "russet",
    "saffron",
    "tallow",
    "umber",
    "vellum",
    "Zürich",
    "東京",
    "\"quoted\"",
    "line\nbreak"
  };

  private final Random random = new Random(1);

  private Rows() {}

  static Iterator<List<@Nullable Object>> of(DataSet data, int count) {
    Rows rows = new Rows();
    switch (data) {
      case FLAT:
        return StreamSupport.stream(new LineItemGenerator(10, 1, 1).spliterator(), false)
            .limit(count)
            .map(Rows::lineItem)
            .iterator();
      case NESTED:
        return IntStream.range(0, count).mapToObj(rows::event).iterator();
      default:
        return Stream.generate(rows::sparse).limit(count).iterator();
    }
  }

  private static List<@Nullable Object> lineItem(LineItem item) {
    return Arrays.asList(
        item.getOrderKey(),
        item.getPartKey(),
        item.getSupplierKey(),
        item.getLineNumber(),
        cents(item.getQuantity() * 100),
        cents(item.getExtendedPriceInCents()),
        cents(item.getDiscountPercent()),
        cents(item.getTaxPercent()),
        item.getReturnFlag(),
        item.getStatus(),
        LocalDate.ofEpochDay(item.getShipDate()),
        LocalDate.ofEpochDay(item.getCommitDate()),
        LocalDate.ofEpochDay(item.getReceiptDate()),
        item.getShipInstructions(),
        item.getShipMode(),
        item.getComment());
  }

  private static BigDecimal cents(long count) {
    return BigDecimal.valueOf(count, 2);
  }

  private List<@Nullable Object> event(int id) {
    List<Object> address =
        Arrays.asList(
            words(1),
            Integer.toString(10_000 + random.nextInt(90_000)),
            number(90, 1e5),
            number(180, 1e5));
    List<Object> visitor =
        Arrays.asList((long) random.nextInt(10_000_000), words(2), random.nextBoolean(), address);
    List<Object> items =
        several(
            5,
            () ->
                Arrays.asList(
                    "SKU-" + random.nextInt(1_000_000), 1 + random.nextInt(9), number(500, 100)));
    Map<String, Object> attributes = new LinkedHashMap<>();
    for (int i = random.nextInt(5); i >= 0; i--) {
      attributes.put(WORDS[random.nextInt(20)], words(1));
    }
    LocalDateTime seen = LocalDateTime.of(2024, 1, 1, 0, 0).plus(id * 1237L, ChronoUnit.MILLIS);
    return Arrays.asList(
        (long) id,
        WORDS[random.nextInt(6)],
        seen,
        visitor,
        items,
        several(5, () -> words(1)),
        attributes,
        words(5 + random.nextInt(14)),
        random.nextInt(20) == 0 ? null : number(1, 1e6));
  }

  private List<@Nullable Object> sparse() {
    List<@Nullable Object> row = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      row.add(
          random.nextInt(10) > 0
              ? null
              : i % 3 == 0
                  ? (Object) (long) random.nextInt(1_000_000)
                  : i % 3 == 1 ? words(1) : (Object) number(1000, 1000));
    }
    return row;
  }

  private List<Object> several(int most, Supplier<Object> item) {
    return Stream.generate(item).limit(1L + random.nextInt(most)).collect(toList());
  }

  private String words(int count) {
    return Stream.generate(() -> WORDS[random.nextInt(WORDS.length)])
        .limit(count)
        .collect(joining(" "));
  }

  private double number(int bound, double steps) {
    return Math.round(random.nextDouble() * bound * steps) / steps;
  }
}
