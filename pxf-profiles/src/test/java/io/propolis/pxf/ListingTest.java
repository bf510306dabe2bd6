package io.propolis.pxf;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.pxf.files.Listing;
import io.propolis.pxf.files.Piece;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListingTest {
  private static final long MEGABYTE = 1 << 20;

  private static List<List<Piece>> deal(Map<String, Long> lengths, int segments) {
    Listing listing =
        new Listing(new Pxf(Path.of("unused")).table("t?PROFILE=propolis:json", "n int"));
    lengths.forEach(
        (name, length) ->
            listing.add(new org.apache.hadoop.fs.Path("hdfs://host/data/" + name), length, null));
    return listing.dealTo(segments);
  }

  @Test
  void readsEachOldByteOnceWhateverElseEachHostHasSeen() {
    Random random = new Random(13);
    for (int segments : new int[] {2, 3, 8, 24}) {
      Map<String, Long> old = new HashMap<>();
      while (old.size() < 40) {
        old.put("f" + random.nextInt(1000), 1 + random.nextLong(MEGABYTE << random.nextInt(13)));
      }
      List<Piece> read = new ArrayList<>();
      for (int segment = 0; segment < segments; segment++) {
        Map<String, Long> seen = new HashMap<>(old);
        seen.replaceAll(
            (name, length) -> length + (random.nextBoolean() ? random.nextLong(99 * MEGABYTE) : 0));
        for (int others = random.nextInt(20); others > 0; others--) {
          seen.putIfAbsent("f" + random.nextInt(1000), 1 + random.nextLong(999 * MEGABYTE));
        }
        read.addAll(deal(seen, segments).get(segment));
      }
      read.sort(Comparator.comparingLong(Piece::start));
      old.forEach(
          (name, length) -> {
            long covered = 0;
            for (Piece piece : read) {
              if (piece.path().getName().equals(name) && piece.start() < length) {
                assertThat(piece.start()).isEqualTo(covered);
                covered += piece.length();
              }
            }
            assertThat(covered).isGreaterThanOrEqualTo(length);
          });
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 8, 16, 48, 64})
  void givesNoSegmentMuchMoreThanTheMean(int segments) {
    for (long each = 32 * MEGABYTE; each < 99_999 * MEGABYTE; each += each / 7) {
      assertThat(busiestOverMean(deal(Map.of("large", each * segments), segments))).isLessThan(1.3);
    }
    for (String names : List.of("part-%05d.json", "%d", "day=%d/000000_0")) {
      Map<String, Long> small =
          IntStream.range(0, 10_000)
              .boxed()
              .collect(Collectors.toMap(names::formatted, n -> 5000L));
      assertThat(busiestOverMean(deal(small, segments))).isLessThan(1.3);
    }
  }

  private static double busiestOverMean(List<List<Piece>> shares) {
    java.util.LongSummaryStatistics bytes =
        shares.stream()
            .mapToLong(share -> share.stream().mapToLong(Piece::length).sum())
            .summaryStatistics();
    return bytes.getMax() / bytes.getAverage();
  }
}
