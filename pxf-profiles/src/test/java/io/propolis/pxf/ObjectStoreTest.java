package io.propolis.pxf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.pxf.files.Piece;
import io.propolis.pxf.write.Statement;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjectStoreTest {
  private Pxf pxf;

  @BeforeEach
  void start(@TempDir Path folder) {
    pxf = new Pxf(folder);
    pxf.conf.unset("pxf.fs.basePath");
    pxf.conf.set(StandInStore.ROOT, folder.toString());
  }

  /** Registers the stand-in as a connector's jar would, through defaults. */
  private void serve(String scheme, String setting) {
    pxf.conf.set("fs." + scheme + ".impl", StandInStore.class.getName(), "connector-default.xml");
    pxf.conf.set("fs." + scheme + ".impl.disable.cache", "true", "connector-default.xml");
    pxf.conf.set(setting, "as in the template");
  }

  @ParameterizedTest
  @CsvSource({
    "s3a, fs.s3a.access.key, bucket",
    "gs, google.cloud.auth.service.account.json.keyfile, bucket",
    "abfss, fs.azure.account.oauth2.client.id, box@account.dfs.core.windows.net",
    "wasbs, fs.azure.account.key.account.blob.core.windows.net, box@account.blob.core.windows.net"
  })
  void writesAndReadsWithNoRename(String scheme, String setting, String bucket) throws IOException {
    serve(scheme, setting);
    pxf.write(bucket + "/ours?PROFILE=propolis:avro", "n int", "1\n");
    assertThat(pxf.base.resolve(bucket + "/ours").toFile().list()).containsExactly("part_1_0.avro");
    assertThat(pxf.read(bucket + "?PROFILE=propolis:avro", "n int")).containsExactly("1");
    assertThatThrownBy(() -> pxf.write(bucket + "/bad?PROFILE=propolis:json", "n int", "1\nx\n"))
        .hasMessageContaining("does not fit");
    assertThat(pxf.visible(bucket + "/bad")).isEmpty();

    pxf.scheme = scheme;
    pxf.write(bucket + "/stock?PROFILE=s3:json", "n int", "2\n");
    assertThat(pxf.read("/" + bucket + "/st*?PROFILE=s3:json", "n int")).containsExactly("2");
  }

  @Test
  void takesABasePathForTheBucketAndRefusesAServerOfTwoStores() throws IOException {
    serve("s3a", "fs.s3a.endpoint");
    pxf.conf.set("pxf.fs.basePath", "/bucket/team");
    pxf.put("bucket/team/f", "{'n':1}");
    assertThat(pxf.read("f?PROFILE=propolis:json", "n int")).containsExactly("1");
    serve("gs", "fs.gs.project.id");
    assertThatThrownBy(() -> pxf.read("f?PROFILE=propolis:json", "n int"))
        .hasMessageContaining("settings for s3a and gs");
  }

  @Test
  void meetsAKerberosFailureWhileTheAgentWouldTryAgain() throws IOException {
    serve("s3a", "fs.s3a.endpoint");
    String location = "bucket?PROFILE=propolis:json";
    pxf.put("bucket/f", "{'n':1}");
    Piece piece = pxf.pieces(location, "n int").get(0);
    pxf.conf.set(StandInStore.FAILURE, "GSS initiate failed");
    assertThatThrownBy(() -> pxf.reader(location, "n int").read(piece))
        .isExactlyInstanceOf(IOException.class)
        .hasMessage("GSS initiate failed");
    assertThatThrownBy(
            () -> pxf.writer(location, "n int", Pxf.text("n int"), new Statement("t", 1, 0)))
        .hasRootCauseMessage("GSS initiate failed");
    pxf.conf.set(StandInStore.FAILURE, "denied");
    assertThatThrownBy(pxf.reader(location, "n int").read(piece)::next)
        .hasRootCauseMessage("denied");
  }
}
