package io.propolis.avro;

import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.RandomValues;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/** Seeded schemas, and generic data for them. */
public final class RandomAvro {
  private static final List<String> SCALARS =
      List.of(
          "'boolean'",
          "'int'",
          "'long'",
          "'float'",
          "'double'",
          "'string'",
          "'bytes'",
          "{'type':'enum','name':'NAME','symbols':['A','B','C']}",
          "{'type':'fixed','name':'NAME','size':3}",
          "{'type':'bytes','logicalType':'decimal','precision':12,'scale':2}",
          "{'type':'bytes','logicalType':'decimal','precision':38,'scale':20}",
          "{'type':'fixed','name':'NAME','size':9,'logicalType':'decimal','precision':20,'scale':0}",
          "{'type':'fixed','name':'NAME','size':16,'logicalType':'uuid'}",
          "{'type':'int','logicalType':'date'}",
          "{'type':'int','logicalType':'time-millis'}",
          "{'type':'long','logicalType':'time-micros'}",
          "{'type':'long','logicalType':'timestamp-millis'}",
          "{'type':'long','logicalType':'timestamp-micros'}",
          "{'type':'long','logicalType':'timestamp-nanos'}",
          "{'type':'long','logicalType':'local-timestamp-micros'}");

  private final Random random;
  private int names;

  public RandomAvro(Random random) {
    this.random = random;
  }

  public Schema record(int depth) {
    List<Schema.Field> fields =
        IntStream.rangeClosed(0, random.nextInt(6))
            .mapToObj(i -> new Schema.Field("f" + i, anyType(depth)))
            .toList();
    return Schema.createRecord(name(), null, null, false, fields);
  }

  public MemoryFile file(Schema schema, int blocks, int recordsInEach) {
    return MemoryFile.of(
        Avro.container(
            schema,
            "null",
            Map.of(),
            Stream.generate(
                    () -> Stream.generate(() -> datum(schema)).limit(recordsInEach).toList())
                .limit(blocks)
                .toList()));
  }

  /** Many types share their short name, and differ in their namespace. */
  private String name() {
    return random.nextInt(4) == 0 ? "base.n" + names++ : "v" + names++ + ".Event";
  }

  private Schema anyType(int depth) {
    if (random.nextBoolean()) {
      return notUnion(depth);
    }
    Map<String, Schema> branches = new LinkedHashMap<>();
    boolean records = depth > 0 && random.nextInt(4) == 0;
    Stream.generate(() -> records ? record(depth - 1) : notUnion(depth))
        .limit(records || random.nextInt(4) == 0 ? 3 : 1)
        .forEach(branch -> branches.put(branch.getFullName(), branch));
    List<Schema> types = new ArrayList<>(branches.values());
    if (random.nextInt(5) > 0) {
      types.add(random.nextInt(types.size() + 1), Schema.create(Schema.Type.NULL));
    }
    return Schema.createUnion(types);
  }

  private Schema notUnion(int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(8)) {
      case 0 -> Schema.createArray(anyType(depth - 1));
      case 1 -> Schema.createMap(anyType(depth - 1));
      case 2 -> record(depth - 1);
      default -> Avro.schema(SCALARS.get(random.nextInt(SCALARS.size())).replace("NAME", name()));
    };
  }

  public Object datum(Schema schema) {
    String logical = Objects.requireNonNullElse(schema.getProp("logicalType"), "");
    return switch (schema.getType()) {
      case NULL -> null;
      case BOOLEAN -> random.nextBoolean();
      case INT -> (int) whole(logical, 32);
      case LONG -> whole(logical, 64);
      case FLOAT -> (float) RandomValues.floating(random);
      case DOUBLE -> RandomValues.floating(random);
      case STRING -> RandomValues.text(random);
      case BYTES ->
          ByteBuffer.wrap(
              logical.isEmpty()
                  ? RandomValues.bytes(random, random.nextInt(20))
                  : decimal(schema).unscaledValue().toByteArray());
      case FIXED ->
          logical.equals("decimal")
              ? new org.apache.avro.Conversions.DecimalConversion()
                  .toFixed(decimal(schema), schema, schema.getLogicalType())
              : new GenericData.Fixed(schema, RandomValues.bytes(random, schema.getFixedSize()));
      case ENUM ->
          new GenericData.EnumSymbol(schema, schema.getEnumSymbols().get(random.nextInt(3)));
      case UNION -> datum(schema.getTypes().get(random.nextInt(schema.getTypes().size())));
      case ARRAY -> Stream.generate(() -> datum(schema.getElementType())).limit(size()).toList();
      case MAP -> {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = size(); i > 0; i--) {
          map.put(RandomValues.text(random), datum(schema.getValueType()));
        }
        yield map;
      }
      case RECORD -> {
        GenericRecord record = new GenericData.Record(schema);
        schema.getFields().forEach(field -> record.put(field.pos(), datum(field.schema())));
        yield record;
      }
    };
  }

  private int size() {
    return random.nextInt(random.nextInt(20) == 0 ? 24 : 4);
  }

  private BigDecimal decimal(Schema schema) {
    return RandomValues.decimal(
        random,
        (Integer) schema.getObjectProp("precision"),
        (Integer) schema.getObjectProp("scale"));
  }

  private long whole(String logical, int bits) {
    Instant instant = RandomValues.time(random).toInstant(ZoneOffset.UTC);
    return switch (logical) {
      case "date" -> RandomValues.time(random).toLocalDate().toEpochDay();
      case "time-millis" -> random.nextInt(86_400_000);
      case "time-micros" -> random.nextLong(86_400_000_000L);
      case "timestamp-millis" -> instant.toEpochMilli();
      case "timestamp-micros", "local-timestamp-micros" ->
          instant.toEpochMilli() * 1000 + random.nextInt(1000);
      default -> RandomValues.whole(random, bits);
    };
  }
}
