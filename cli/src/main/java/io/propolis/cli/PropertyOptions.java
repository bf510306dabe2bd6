package io.propolis.cli;

import io.propolis.core.table.TableProperties;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The option that gives table properties. */
final class PropertyOptions {
  @Option(
      names = {"-p", "--property"},
      paramLabel = "NAME=VALUE",
      description = "A table property, such as propolis.invalid=null.")
  private Map<String, String> properties = new LinkedHashMap<>();

  Map<String, String> given() {
    return TableProperties.ofOnly(properties).asMap();
  }
}
