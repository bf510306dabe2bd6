package io.propolis.core.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.junit.jupiter.api.Test;

class HadoopFileTest {
  static final class LogCodec extends DefaultCodec {
    @Override
    public String getDefaultExtension() {
      return ".log";
    }
  }

  @Test
  void eachJobHasItsOwnCodecs() {
    Configuration without = new Configuration(false);
    Configuration with = new Configuration(false);
    with.set("io.compression.codecs", LogCodec.class.getName());
    Path log = new Path("/data/a.log");

    assertThat(new HadoopFile(log, without).codec()).isNull();
    assertThat(new HadoopFile(log, with).codec()).isInstanceOf(LogCodec.class);
    assertThat(new HadoopFile(log, without).codec()).isNull();
    assertThat(new HadoopFile(new Path("/data/a.json"), with).codec()).isNull();
    assertThat(new HadoopFile(new Path("/data/a.deflate"), with).codec())
        .isInstanceOf(DefaultCodec.class);
  }

  @Test
  void aListedCodecThatIsMissingDoesNotStopOtherFiles() {
    Configuration conf = new Configuration(false);
    conf.set("io.compression.codecs", "com.hadoop.compression.lzo.LzoCodec");

    assertThat(new HadoopFile(new Path("/data/a.json"), conf).codec()).isNull();
    assertThat(new HadoopFile(new Path("/data/part-a"), conf).codec()).isNull();
  }
}
