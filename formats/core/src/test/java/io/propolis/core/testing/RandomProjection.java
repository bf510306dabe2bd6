package io.propolis.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.core.scan.TableFormat;
import io.propolis.core.type.Column;
import io.propolis.core.type.Projection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded choices of places at any depth. */
public final class RandomProjection {
  private RandomProjection() {}

  /** Checks that the chosen places have their values, and that all others are null. */
  public static void assertHolds(TableFormat format, MemoryFile file, Random random) {
    Column row = format.table().row();
    Projection projection = Projection.NONE.with(row);
    for (int i = random.nextInt(4); i > 0; i--) {
      Column place = row;
      do {
        place = place.child(random.nextInt(place.children().size()));
      } while (place.kind().isNested() && random.nextInt(6) > 0);
      projection = random.nextBoolean() ? projection.with(place) : projection.withAll(place);
    }
    List<Object> expected = new ArrayList<>();
    for (List<Object> values : Scans.rows(format, file)) {
      expected.add(keep(projection, row, values));
    }
    List<Object> rows = new ArrayList<>();
    Scans.scan(format, file, 0, file.length(), projection, Scans.IGNORE, rows::add);
    assertThat(rows).isEqualTo(expected);
  }

  private static Object keep(Projection projection, Column place, Object value) {
    if (value == null || !projection.reads(place)) {
      return null;
    }
    return switch (place.kind()) {
      case STRUCT ->
          place.children().stream()
              .map(field -> keep(projection, field, ((List<?>) value).get(field.index())))
              .toList();
      case ARRAY ->
          ((List<?>) value).stream().map(item -> keep(projection, place.child(0), item)).toList();
      case MAP -> {
        Map<Object, Object> map = new HashMap<>();
        ((Map<?, ?>) value)
            .forEach((key, item) -> map.put(key, keep(projection, place.child(1), item)));
        yield map;
      }
      default -> value;
    };
  }
}
