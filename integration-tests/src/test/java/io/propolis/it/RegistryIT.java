package io.propolis.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.it.RegistryServer.Reference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code propolis registry pull}, from the unpacked release. */
class RegistryIT {
  private final RegistryServer registry;
  @TempDir private Path folder;

  RegistryIT() throws IOException {
    registry = new RegistryServer();
    registry.add("money/a b", 1, 1, "{'type':'fixed','name':'x.Money','size':2}");
  }

  @AfterEach
  void stop() {
    registry.close();
  }

  private Launcher.Run pull(String environment, String arguments) throws IOException {
    return Launcher.shell(
        folder, environment + " \"$PROPOLIS\" registry pull \"$1\" " + arguments, registry.url());
  }

  private String[] files() {
    return folder.resolve("out").toFile().list();
  }

  @ParameterizedTest
  @CsvSource({"true,true", "false,true", "true,false"})
  void writesEachNewAvroSchemaWithItsReferences(boolean listsSchemas, boolean pages)
      throws IOException {
    registry.listsSchemas = listsSchemas;
    registry.pages = pages;
    Reference money = new Reference("x.Money", "money/a b", 1);
    registry.deleted.add(
        registry.add(
            "item",
            1,
            2,
            "{'type':'record','name':'Item','fields':[{'name':'price','type':'x.Money'}]}",
            money));
    registry.add("order", 1, 3, "'int'");
    registry.add("order", 2, 4, "'long'");
    registry.add(
        "order",
        3,
        5,
        AvroFiles.record("{'name':'i','type':'Item'},{'name':'sum','type':'x.Money','doc':'é'}"),
        new Reference("Item", "item", 1),
        money);
    registry.add("twin", 1, 3, "'int'");
    registry.add("proto", 1, 6, "syntax = 'proto3';");
    registry.add(":.other:order", 1, 7, "'string'");
    Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("4.avsc"), "mine");
    assertThat(pull("", "out"))
        .isEqualTo(new Launcher.Run(0, "4 new schemas, 1 there already, 1 not Avro\n", ""));
    assertThat(files()).containsExactlyInAnyOrder("1.avsc", "2.avsc", "3.avsc", "4.avsc", "5.avsc");
    assertThat(folder.resolve("out/4.avsc")).hasContent("mine");
    Schema order = new Schema.Parser().parse(folder.resolve("out/5.avsc").toFile());
    assertThat(order.getField("i").schema().getField("price").schema().getFixedSize()).isEqualTo(2);
    assertThat(order.getField("sum").doc()).isEqualTo("é");
  }

  @Test
  void goesOnPastASchemaThatItCannotUse() throws IOException {
    registry.add("a", 1, 2, "'Gone'", new Reference("Gone", "gone", 1));
    registry.add("b", 1, 3, "'B'", new Reference("B", "b", 1));
    registry.add("c", 1, 4, "{");
    registry.add("d", 1, 5, "'int'");
    Launcher.Run run = pull("", "out");
    assertThat(run.status()).isOne();
    assertThat(run.err())
        .contains(
            "schema 2: it refers to version 1 of gone",
            "schema 3: its references form a cycle",
            "schema 4: ");
    assertThat(files()).containsExactlyInAnyOrder("1.avsc", "5.avsc");
  }

  @Test
  void triesAgainAfterABusyOrStalledAnswerAndWritesToHdfs() throws IOException {
    registry.troubles.addAll(List.of(503, RegistryServer.STALL, 429));
    assertThat(pull("", Hdfs.FILES.getUri() + "/pulled --timeout 2").out())
        .startsWith("1 new schema,");
    assertThat(Hdfs.FILES.listStatus(new org.apache.hadoop.fs.Path("/pulled")))
        .extracting(file -> file.getPath().getName())
        .containsExactly("1.avsc");
    registry.troubles.addAll(List.of(500, 500, 302));
    assertThat(pull("", "out --retries 1").err()).contains("the status is 500, after 2 attempts");
    assertThat(pull("", "out").err()).contains("redirects are not followed");
    assertThat(files()).isNull();
  }

  @Test
  void takesCredentialsFromTheEnvironmentAndNeverShowsThem() throws IOException {
    registry.authorization = "Basic YW5uOnNlY3JldA==";
    assertThat(pull("PROPOLIS_REGISTRY_USER=ann PROPOLIS_REGISTRY_PASSWORD=secret", "out").status())
        .isZero();
    registry.authorization = "Bearer right";
    assertThat(pull("PROPOLIS_REGISTRY_TOKEN=right", "out").out())
        .startsWith("0 new schemas, 1 there already");
    for (Launcher.Run refused :
        List.of(
            pull("PROPOLIS_REGISTRY_TOKEN=secret", "out"),
            pull("PROPOLIS_REGISTRY_TOKEN=$'secret\\nx'", "out"),
            Launcher.propolis(
                folder,
                "registry",
                "pull",
                registry.url().replace("//", "//ann:secret@"),
                "out"))) {
      assertThat(refused.status()).isOne();
      assertThat(refused.out() + refused.err())
          .contains("PROPOLIS_REGISTRY_TOKEN")
          .doesNotContain("secret");
    }
  }
}
