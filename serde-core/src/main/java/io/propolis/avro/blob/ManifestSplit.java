package io.propolis.avro.blob;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileSplit;

/** A run of a manifest's lines. Its length is that of their files, by which Tez groups splits. */
public final class ManifestSplit extends FileSplit {
  private String folder = "";
  private long firstLine;
  private long lastLine;

  /** For Hadoop, which then calls {@link #readFields}. */
  public ManifestSplit() {}

  ManifestSplit(Path manifest, Path folder, long firstLine, long lastLine, long bytes) {
    super(manifest, firstLine, bytes, new String[0]);
    this.folder = folder.toString();
    this.firstLine = firstLine;
    this.lastLine = lastLine;
  }

  Path folder() {
    return new Path(folder);
  }

  long firstLine() {
    return firstLine;
  }

  long lastLine() {
    return lastLine;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    out.writeUTF(folder);
    out.writeLong(firstLine);
    out.writeLong(lastLine);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    folder = in.readUTF();
    firstLine = in.readLong();
    lastLine = in.readLong();
  }
}
