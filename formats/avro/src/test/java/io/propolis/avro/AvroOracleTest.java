package io.propolis.avro;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.avro.container.ContainerWriter;
import io.propolis.avro.container.WriteCodecs;
import io.propolis.avro.encode.AvroRowEncoder;
import io.propolis.avro.schema.WriterClock;
import io.propolis.avro.table.AvroTable;
import io.propolis.avro.table.SchemaFiles;
import io.propolis.core.table.Limits;
import io.propolis.core.testing.MemoryFile;
import io.propolis.core.testing.Scans;
import io.propolis.core.testing.SharedFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

/** Holds the decoders and encoders against Avro's own library. */
class AvroOracleTest {
  @Property(seed = "6", tries = 1200)
  void readsAndWritesWhatAvroDoes(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    RandomAvro generator = new RandomAvro(random);
    Schema schema = generator.record(3);
    List<List<Object>> blocks =
        Stream.generate(
                () ->
                    Stream.generate(() -> generator.datum(schema))
                        .limit(random.nextInt(10))
                        .toList())
            .limit(random.nextInt(5))
            .toList();
    byte[] bytes = Avro.container(schema, codec(random), Map.of(), blocks);
    MemoryFile file = MemoryFile.of(bytes);
    List<List<Object>> expected =
        Avro.stockRead(bytes, schema).stream().map(GenericValues::row).toList();
    AvroTable table = Avro.table(schema);

    assertThat(Scans.rows(table, file)).isEqualTo(expected);
    assertThat(Scans.rows(new AvroTable(table.table(), null, WriterClock.ISO), file))
        .as("by columns alone")
        .isEqualTo(expected);

    int column = random.nextInt(schema.getFields().size());
    assertThat(
            Scans.select(table, file, "f" + column).stream().map(row -> row.get(column)).toList())
        .isEqualTo(expected.stream().map(row -> row.get(column)).toList());

    ByteArrayOutputStream rewritten = new ByteArrayOutputStream();
    try (ContainerWriter writer =
        new ContainerWriter(
            rewritten,
            schema,
            WriterClock.ISO,
            WriteCodecs.named(codec(random), 0),
            Limits.DEFAULT)) {
      for (byte[] record :
          Scans.rewrite(table, file, new AvroRowEncoder(table.table(), schema, WriterClock.ISO))) {
        writer.append(record, record.length);
      }
    }
    assertThat(
            Avro.stockRead(rewritten.toByteArray(), schema).stream()
                .map(GenericValues::row)
                .toList())
        .isEqualTo(expected);
  }

  private static String codec(Random random) {
    return WriteCodecs.NAMES.get(random.nextInt(random.nextInt(4) == 0 ? 6 : 3));
  }

  @Property(seed = "7", tries = 500)
  void resolvesAsAvroDoes(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    RandomAvro generator = new RandomAvro(random);
    Schema written = generator.record(2);
    Schema evolved = evolve(written, random);
    byte[] bytes =
        Avro.container(
            written,
            "null",
            Map.of(),
            List.of(Stream.generate(() -> generator.datum(written)).limit(10).toList()));
    assertThat(Scans.rows(Avro.table(evolved), MemoryFile.of(bytes)))
        .isEqualTo(Avro.stockRead(bytes, evolved).stream().map(GenericValues::row).toList());
  }

  /**
   * Drops, renames, reorders, promotes and adds fields, and reorders and adds branches, at every
   * depth.
   */
  private static Schema evolve(Schema schema, Random random) {
    if (schema.getProp("logicalType") != null) {
      return schema;
    }
    return switch (schema.getType()) {
      case INT ->
          Avro.schema(
              List.of("'int'", "'long'", "'float'", "'double'", "['null','long']")
                  .get(random.nextInt(5)));
      case LONG, FLOAT -> random.nextBoolean() ? schema : Avro.schema("'double'");
      case STRING -> random.nextBoolean() ? schema : Avro.schema("'bytes'");
      case ENUM -> Schema.createEnum(schema.getFullName(), null, null, List.of("Z", "C", "A"), "Z");
      case ARRAY -> Schema.createArray(evolve(schema.getElementType(), random));
      case MAP -> Schema.createMap(evolve(schema.getValueType(), random));
      case RECORD -> {
        List<Schema.Field> fields = new ArrayList<>();
        for (Schema.Field field : schema.getFields()) {
          int change = random.nextInt(5);
          Schema.Field kept =
              new Schema.Field(
                  change == 0 ? "was_" + field.name() : field.name(),
                  evolve(field.schema(), random));
          if (change == 0) {
            kept.addAlias(field.name());
          }
          if (change != 1) {
            fields.add(kept);
          }
        }
        Avro.record(
                "{'name':'n','type':['double','long'],'default':0},{'name':'t','type':['bytes','string'],'default':'a'},{'name':'l','type':{'type':'array','items':'long'},'default':[1,2]},{'name':'b','type':'bytes','default':'\\u00ff'},{'name':'u','type':['null','int'],'default':null},{'name':'m','type':{'type':'map','values':'double'},'default':{'k':1}}")
            .getFields()
            .forEach(field -> fields.add(new Schema.Field(field, field.schema())));
        Collections.shuffle(fields, random);
        yield Schema.createRecord(schema.getFullName(), null, null, false, fields);
      }
      case UNION -> {
        List<Schema> branches = new ArrayList<>();
        for (Schema branch : schema.getTypes()) {
          boolean nested =
              Set.of(Schema.Type.RECORD, Schema.Type.ARRAY, Schema.Type.MAP, Schema.Type.ENUM)
                  .contains(branch.getType());
          branches.add(nested ? evolve(branch, random) : branch);
        }
        if (random.nextBoolean()) {
          branches.add(
              Avro.schema(
                  "{'type':'record','name':'added%d.Event','fields':[{'name':'f0','type':'int'}]}"
                      .formatted(random.nextInt(1 << 30))));
        }
        Collections.shuffle(branches, random);
        yield Schema.createUnion(branches);
      }
      default -> schema;
    };
  }

  @Test
  void agreesOnEveryPublicFile() throws IOException {
    List<Path> files;
    try (Stream<Path> listing = Files.list(SharedFiles.named("avro-files"))) {
      files = listing.toList();
    }
    assertThat(files).isNotEmpty();
    for (Path path : files) {
      MemoryFile file = MemoryFile.of(Files.readAllBytes(path));
      Schema schema = SchemaFiles.read(file);
      List<List<Object>> expected =
          Avro.stockRead(Files.readAllBytes(path), null).stream().map(GenericValues::row).toList();
      assertThat(Scans.rows(Avro.table(schema), file))
          .as(path.toString())
          .isNotEmpty()
          .isEqualTo(expected);
      List<List<Object>> inSplits = new ArrayList<>();
      for (int start = 0; start < file.length(); start += 61) {
        inSplits.addAll(
            Scans.rows(Avro.table(schema), file, start, Math.min(61, file.length() - start)));
      }
      assertThat(inSplits).as(path.toString()).isEqualTo(expected);
    }
  }
}
