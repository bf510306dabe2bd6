package io.propolis.json.decode;

import io.propolis.core.path.KeyMatcher;
import io.propolis.core.scan.Faults;
import io.propolis.core.table.Audit;
import io.propolis.core.table.Table;
import io.propolis.core.time.Zone;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import io.propolis.core.value.DateSink;
import io.propolis.core.value.JsonSink;
import io.propolis.core.value.TextSink;
import io.propolis.core.value.ValueSink;
import io.propolis.core.vector.MemoryBudget;
import io.propolis.json.option.JsonOptions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the decoder of each column, once for a table and a projection. */
final class DecoderPlanner {
  private final JsonOptions options;
  private final Projection projection;
  private final Faults faults;
  private final MemoryBudget memory;
  private final boolean strict;

  DecoderPlanner(JsonOptions options, Projection projection, Faults faults, MemoryBudget memory) {
    this(options, projection, faults, memory, !options.ignoresExtraKeys());
  }

  private DecoderPlanner(
      JsonOptions options,
      Projection projection,
      Faults faults,
      MemoryBudget memory,
      boolean strict) {
    this.memory = memory;
    this.options = options;
    this.projection = projection;
    this.faults = faults;
    this.strict = strict;
  }

  JsonDecoder plan(Column column) {
    switch (column.kind()) {
      case ARRAY:
        return new ArrayDecoder(column, faults, memory, plan(column.child(0)));
      case MAP:
        return map(column, null);
      case STRUCT:
        return struct(column, keys(column, matcher(column), false), strict);
      case UNION:
        return new UnionDecoder(
            column,
            faults,
            new DecoderPlanner(options, projection, faults, memory, true).planChildren(column),
            planChildren(column));

      default:
        return scalar(column);
    }
  }

  MapDecoder map(Column column, @Nullable KeyTable leftOut) {
    return new MapDecoder(
        column, faults, memory, plan(column.child(0)), plan(column.child(1)), leftOut);
  }

  KeyMatcher matcher(Column struct) {
    KeyMatcher matcher = new KeyMatcher(options.table().keys());
    int position = 0;
    for (Column field : struct.children()) {
      if (options.takesKey(field)) {
        matcher.add(options.keyOf(field), field.index());
        matcher.addPosition(position++, field.index());
      }
    }
    return matcher;
  }

  /** {@code othersTaken} says that the keys which no field takes end up in some other column. */
  KeyTable keys(Column struct, KeyMatcher matcher, boolean othersTaken) {
    Audit audit = options.table().audit();
    if (audit == null) {
      return new KeyTable(matcher);
    }
    return new KeyTable(
        matcher,
        (key, match) -> {
          Arrays.stream(match.fields).forEach(field -> audit.filled(struct.child(field)));
          if (!match.isTaken() && !othersTaken) {
            audit.leftOut(struct, key);
          }
        });
  }

  StructDecoder struct(Column struct, KeyTable keys, boolean refusesUnknownKeys) {
    @Nullable JsonDecoder[] decoders = new JsonDecoder[struct.children().size()];
    BitSet nonAscii = new BitSet();
    for (Column field : struct.children()) {
      if (options.takesKey(field) && projection.reads(field)) {
        decoders[field.index()] = plan(field);
        nonAscii.set(field.index(), options.keyOf(field).chars().anyMatch(c -> c > 0x7f));
      }
    }
    return new StructDecoder(
        struct,
        faults,
        keys,
        decoders,
        struct.children().stream().filter(options::takesKey).mapToInt(Column::index).toArray(),
        nonAscii,
        refusesUnknownKeys,
        options.table().audit());
  }

  private JsonDecoder[] planChildren(Column column) {
    return column.children().stream().map(this::plan).toArray(JsonDecoder[]::new);
  }

  private JsonDecoder scalar(Column column) {
    Table table = options.table();
    ValueSink sink = ValueSink.of(column, table, table.timeZoneOr(Zone.UTC));
    if (column.kind() == Kind.JSON) {
      return new RawJsonDecoder(column, faults, (JsonSink) sink);
    }
    Optional<Integer> scale = table.base64Scale(column);
    if (scale.isPresent()) {
      return new UnscaledDecoder(column, faults, sink, scale.get());
    }
    if (column.kind().isNumber()) {
      return new NumberDecoder(column, faults, sink);
    }
    if (column.kind().isText()) {
      // The unmapped column is there to keep whatever comes.
      return new TextDecoder(
          column,
          faults,
          (TextSink) sink,
          options.stringifiesContainers() || column.parent() == options.unmappedColumn(),
          options.respeller());
    }
    if (column.kind() == Kind.DATE && !table.timeFormats(column).hasPatterns()) {
      return new DateDecoder(column, faults, (DateSink) sink);
    }
    if (column.kind() == Kind.BINARY && !options.writesBinaryAsText()) {
      return new Base64Decoder(column, faults, sink);
    }
    return new ScalarDecoder(column, faults, sink);
  }
}
