package io.propolis.core.io;

import static java.util.stream.Collectors.toList;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The name of a folder that holds one value of a column, {@code key=value}, as Hive and Spark spell
 * it.
 */
public final class PartitionName {
  /** The value that stands for NULL. */
  public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  private final String key;
  private final String value;

  private PartitionName(String key, String value) {
    this.key = key;
    this.value = value;
  }

  /** Gives null for any other name. */
  public static @Nullable PartitionName parse(String name) {
    int sign = name.indexOf('=');
    return sign < 1
        ? null
        : new PartitionName(unescape(name.substring(0, sign)), unescape(name.substring(sign + 1)));
  }

  /** Those among the steps of a path, from the outermost on. */
  public static List<PartitionName> allIn(String path) {
    return Arrays.stream(path.split("/", -1))
        .map(PartitionName::parse)
        .filter(Objects::nonNull)
        .collect(toList());
  }

  /** A plus stays, and so does a percent sign that starts no escape. */
  private static String unescape(String text) {
    try {
      return URLDecoder.decode(
          text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), "UTF-8");
    } catch (UnsupportedEncodingException e) {
      throw new AssertionError(e);
    }
  }

  public String key() {
    return key;
  }

  /** As it is written, even if it stands for NULL. */
  public String value() {
    return value;
  }

  public boolean isNull() {
    return value.equals(NULL);
  }
}
