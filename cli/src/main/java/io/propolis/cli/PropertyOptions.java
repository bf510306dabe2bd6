package io.propolis.cli;

import io.propolis.cli.console.Failure;
import io.propolis.core.table.Spelling;
import io.propolis.core.table.TableProperties;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The option that gives table properties. */
final class PropertyOptions {
  @Option(
      names = {"-p", "--property"},
      paramLabel = "NAME=VALUE",
      description = "A table property, such as propolis.invalid=null.")
  private Map<String, String> properties = new LinkedHashMap<>();

  Map<String, String> given() {
    for (String name : properties.keySet()) {
      if (!TableProperties.isRelevant(name)) {
        List<String> known =
            Stream.concat(TableProperties.OWN_NAMES.stream(), TableProperties.PEER_NAMES.stream())
                .toList();
        String own = "propolis." + name;
        throw new Failure(
            "unknown property "
                + name
                + ". Did you mean "
                + (known.contains(own) ? own : Spelling.nearest(name, known))
                + "?");
      }
    }
    return new TableProperties(properties).asMap();
  }
}
