package io.propolis.core.hive;

import java.util.Collections;
import java.util.Set;
import org.apache.hadoop.hive.ql.io.AbstractStorageFormatDescriptor;

/** Gives a SerDe and its formats a name for {@code STORED AS}. */
public abstract class PropolisStorageFormat extends AbstractStorageFormatDescriptor {
  private final String name;
  private final Class<?> serDe;
  private final Class<?> inputFormat;
  private final Class<?> outputFormat;

  protected PropolisStorageFormat(
      String name, Class<?> serDe, Class<?> inputFormat, Class<?> outputFormat) {
    this.name = name;
    this.serDe = serDe;
    this.inputFormat = inputFormat;
    this.outputFormat = outputFormat;
  }

  @Override
  public final Set<String> getNames() {
    return Collections.singleton(name);
  }

  @Override
  public final String getSerde() {
    return serDe.getName();
  }

  @Override
  public final String getInputFormat() {
    return inputFormat.getName();
  }

  @Override
  public final String getOutputFormat() {
    return outputFormat.getName();
  }
}
