package io.propolis.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The cluster under Kerberos. HiveServer2 acts as the user ann. */
class KerberosClusterIT {
  private final Host host = Host.CLUSTER;

  @BeforeAll
  static void demandKerberos() throws Exception {
    Realm.start();
    Cluster.url();
  }

  @ParameterizedTest
  @ValueSource(strings = {"orders", "containers", "doctors", "changes"})
  void runsTheExample(String name) throws IOException {
    ExamplesIT.assertGivesItsOutput(host, name);
  }

  private static void own(String path, String user, String mode) throws IOException {
    Hdfs.FILES.setOwner(new org.apache.hadoop.fs.Path(path), user, "nobody");
    Hdfs.FILES.setPermission(new org.apache.hadoop.fs.Path(path), new FsPermission(mode));
  }

  @Test
  void readsASchemaAsTheUser() throws IOException {
    Hdfs.write("/schemas/secret.avsc", AvroFiles.record("{'name':'n','type':'int'}"));
    own("/schemas/secret.avsc", "bob", "600");
    assertThat(
            host.failure(
                "CREATE EXTERNAL TABLE secret STORED AS PROPOLIS_AVRO TBLPROPERTIES"
                    + " ('avro.schema.url'='hdfs:///schemas/secret.avsc')"))
        .contains("Permission denied: user=ann");
    Hdfs.write("/schemas/7.avsc", "'int'");
    own("/schemas/7.avsc", "bob", "600");
    host.run(
        "CREATE TEMPORARY FUNCTION by_id AS 'io.propolis.avro.function.FromConfluent'; CREATE TABLE"
            + " by_ids AS SELECT unhex('000000000702') m");
    assertThat(
            host.inEveryMode(() -> host.failure("SELECT by_id(m, 'int', '/schemas') FROM by_ids")))
        .allSatisfy(message -> assertThat(message).contains("Permission denied: user=ann"));
  }

  /**
   * Each process has its own folder there, so this stands for a file system that only the server
   * can enter.
   */
  @Test
  void needsASchemasUrlOnlyInTheServer() throws IOException {
    Files.writeString(
        Cluster.HOME.resolve("hiveserver2/s.avsc"),
        AvroFiles.record("{'name':'n','type':'int','doc':'${x}'}"));
    Files.copy(
        Cluster.HOME.resolve("hiveserver2/s.avsc"), Cluster.HOME.resolve("metastore/s.avsc"));
    host.run(
        "CREATE EXTERNAL TABLE by_url STORED AS PROPOLIS_AVRO TBLPROPERTIES"
            + " ('avro.schema.url'='file:///proc/self/cwd/s.avsc'); INSERT INTO by_url VALUES (1),"
            + " (2)");
    assertThat(host.query("SELECT n FROM by_url WHERE n > 1")).containsExactly("2");
  }

  @ParameterizedTest
  @CsvSource({"greenplum, true, ann", "cloudberry, false, pxf"})
  void servesPxfAsTheRoleOrAsTheAgent(String flavour, boolean impersonation, String user)
      throws Exception {
    String folder = "/pxf/" + user;
    Hdfs.write(folder + "/f", "{'n':1}");
    own(folder, "ann", "777");
    host.run(
        "CREATE EXTERNAL TABLE for_%s (n INT) STORED AS PROPOLIS_JSON LOCATION '%s'"
            .formatted(user, folder));
    own(folder, user, "700");
    Greenplum database = new Greenplum(flavour, PxfIT.ADDING, Greenplum.agentLoader());
    database.server.putAll(Realm.settings());
    database.server.putAll(
        Map.of(
            "hive.metastore.uris",
            Cluster.METASTORE,
            "pxf.service.kerberos.principal",
            Realm.AGENT,
            "pxf.service.kerberos.keytab",
            Realm.keytab().toString(),
            "pxf.service.user.impersonation",
            "" + impersonation));
    database.headers.putAll(Map.of("USER", "ann", "FORMAT", "TEXT", "OPTIONS-FORMAT", "csv"));

    database.insert(
        "pxf:/" + folder + "?PROFILE=propolis:json",
        "n int",
        new ByteArrayInputStream("2\n".getBytes(UTF_8)));
    assertThat(database.select("pxf://for_" + user + "?PROFILE=propolis:hive", "n int"))
        .containsExactly("1", "2");
    assertThat(Hdfs.FILES.listStatus(new org.apache.hadoop.fs.Path(folder)))
        .extracting(FileStatus::getOwner)
        .contains(user);

    own(folder, "bob", "700");
    assertThatThrownBy(
            () -> database.select("pxf://for_" + user + "?PROFILE=propolis:hive", "n int"))
        .hasMessageContaining("Permission denied: user=" + user);
  }
}
