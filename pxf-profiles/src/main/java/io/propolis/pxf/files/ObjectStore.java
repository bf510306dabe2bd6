package io.propolis.pxf.files;

import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The object stores that PXF has templates for, each with the settings that tell its server. */
public enum ObjectStore {
  S3A("fs\\.s3a\\..*"),
  GS("(fs\\.gs|google\\.cloud)\\..*"),
  ABFSS("fs\\.azure\\.account\\.(auth\\.type.*|oauth.*|key\\..*\\.dfs\\..*)"),
  WASBS("fs\\.azure\\.account\\.key\\..*\\.blob\\..*"),
  ADL("fs\\.adl\\.oauth2\\.client\\.id");

  private final String settings;

  ObjectStore(String settings) {
    this.settings = settings;
  }

  private String scheme() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static boolean holds(Path path) {
    return Arrays.stream(values())
        .anyMatch(store -> store.scheme().equalsIgnoreCase(path.toUri().getScheme()));
  }

  /** The scheme of the store that a server is set up for, if any. */
  static @Nullable String schemeOf(Configuration server) {
    List<String> schemes =
        Arrays.stream(values())
            .filter(store -> store.isSetUpIn(server))
            .map(ObjectStore::scheme)
            .collect(toList());
    if (schemes.size() > 1) {
      throw new TableException(
          "The server has settings for "
              + String.join(" and ", schemes)
              + ". Give each a server of its own, or set fs.defaultFS");
    }
    return schemes.isEmpty() ? null : schemes.get(0);
  }

  private boolean isSetUpIn(Configuration server) {
    return server.getValByRegex("^" + settings + "$").keySet().stream()
        .flatMap(name -> Arrays.stream(server.getPropertySources(name)))
        .anyMatch(source -> !source.endsWith("-default.xml"));
  }
}
