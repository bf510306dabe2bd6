package io.propolis.core.path;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;

/** A table's choices about which key belongs to a name. Immutable. */
public final class KeyRules {
  public static final KeyRules ANY_CASE = new KeyRules(true, false, Collections.emptyMap());
  public static final KeyRules EXACT = new KeyRules(false, false, Collections.emptyMap());

  private final boolean ignoresCase;
  private final boolean dotsAsUnderscores;
  private final Map<String, String> mappings;

  /** The mappings are keys by their names in lower case. */
  public KeyRules(boolean ignoresCase, boolean dotsAsUnderscores, Map<String, String> mappings) {
    this.ignoresCase = ignoresCase;
    this.dotsAsUnderscores = dotsAsUnderscores;
    this.mappings = mappings;
  }

  boolean ignoresCase() {
    return ignoresCase;
  }

  boolean readsDotsAsUnderscores() {
    return dotsAsUnderscores;
  }

  public boolean isMapped(String name) {
    return mappings.containsKey(name.toLowerCase(Locale.ROOT));
  }

  public String keyOf(String name) {
    return mappings.getOrDefault(name.toLowerCase(Locale.ROOT), name);
  }
}
