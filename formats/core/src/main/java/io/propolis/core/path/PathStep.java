package io.propolis.core.path;

import static java.util.Objects.requireNonNull;

import io.propolis.core.text.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One step of a path such as {@code $.site.tags[0]}, {@code $['odd key']} or {@code $.Records[*]}.
 */
public final class PathStep {
  private static final int ANY = -1;
  private static final Pattern STEP =
      Pattern.compile(
          "\\.(?<anyKey>\\*)|\\.(?<key>[^.\\[\\]*'\"()?]+)|\\[\\s*(?:(?<anyIndex>\\*)|(?<index>[0-9]{1,9})|'(?<single>(?:[^'\\\\]|\\\\.)*+)'|\"(?<double>(?:[^\"\\\\]|\\\\.)*+)\")\\s*]");

  private final boolean intoObject;
  private final @Nullable String key;
  private final int index;

  private PathStep(boolean intoObject, @Nullable String key, int index) {
    this.intoObject = intoObject;
    this.key = key;
    this.index = index;
  }

  public static PathStep ofKey(String key) {
    return new PathStep(true, key, ANY);
  }

  public static PathStep ofIndex(int index) {
    return new PathStep(false, null, index);
  }

  /** Throws {@link IllegalArgumentException} with the reason if the text is no such path. */
  public static List<PathStep> parse(String text) {
    String path = text.trim();
    if (!path.startsWith("$")) {
      throw new IllegalArgumentException("a path starts with $, as in $.a.b[0]");
    }
    List<PathStep> steps = new ArrayList<>();
    Matcher matcher = STEP.matcher(path);
    for (int at = 1; at < path.length(); at = matcher.end()) {
      if (!matcher.region(at, path.length()).lookingAt()) {
        throw new IllegalArgumentException(
            "expected .key, ['key'], [0], [*] or .* at " + Excerpt.of(path.substring(at)));
      }
      steps.add(of(matcher));
    }
    return steps;
  }

  private static PathStep of(Matcher step) {
    if (step.group("anyKey") != null || step.group("anyIndex") != null) {
      return new PathStep(step.group("anyKey") != null, null, ANY);
    }
    if (step.group("index") != null) {
      return ofIndex(Integer.parseInt(step.group("index")));
    }
    if (step.group("key") != null) {
      return ofKey(step.group("key"));
    }
    String quoted = step.group("single") != null ? step.group("single") : step.group("double");
    return ofKey(quoted.replaceAll("\\\\(.)", "$1"));
  }

  /** Whether the step leads into an object, and not an array. */
  public boolean intoObject() {
    return intoObject;
  }

  public boolean isWildcard() {
    return key == null && index == ANY;
  }

  public String key() {
    return requireNonNull(key);
  }

  public int index() {
    return index;
  }

  public boolean takesIndex(long candidate) {
    return !intoObject && (index == ANY || index == candidate);
  }
}
