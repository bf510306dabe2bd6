package io.propolis.cli.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.avro.schema.Schemas;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The schemas of a registry, by Confluent's API. Deleted ones count, as messages outlive them. */
final class Registry {
  private static final int PAGE = 200;
  private static final int MAX_REFERENCE_DEPTH = 200;

  /** A subject outside the default context starts with its context's name between colons. */
  private static final Pattern CONTEXT = Pattern.compile(":\\.([^:]+):.*", Pattern.DOTALL);

  record Name(String subject, String version) {
    String path() {
      return subjectPath(subject) + "/" + escape(version) + "?deleted=true";
    }
  }

  record Version(Name name, int id, boolean isAvro, String text, List<Name> references) {}

  private final RegistryClient client;
  private final Map<Name, Version> known = new HashMap<>();

  Registry(RegistryClient client) {
    this.client = client;
  }

  /** One version for each id in the URL's context. Another context has ids of its own. */
  Map<Integer, Version> versionsById() {
    List<Object> listed = pages("/schemas");
    Map<Integer, Version> byId = new TreeMap<>();
    for (Version version :
        listed != null ? listed.stream().map(this::version).toList() : bySubject()) {
      known.put(version.name(), version);
      if (isInContext(version.name().subject())) {
        byId.putIfAbsent(version.id(), version);
      }
    }
    return byId;
  }

  private boolean isInContext(String subject) {
    Matcher context = CONTEXT.matcher(subject);
    return !context.matches()
        || client.base().matches(".*/contexts/:?\\.?" + Pattern.quote(context.group(1)) + ":?");
  }

  /** Some registries cannot list their schemas, and are asked for each version of each subject. */
  private List<Version> bySubject() {
    List<Object> subjects = pages("/subjects");
    if (subjects == null) {
      throw client.failure(
          "", "this is no schema registry, as it has neither /schemas nor /subjects");
    }
    List<Version> versions = new ArrayList<>();
    for (Object subject : subjects) {
      // What is absent has been removed for good since it was listed.
      for (Object number :
          Objects.requireNonNullElse(pages(subjectPath(subject.toString())), List.of())) {
        Object found = client.get(new Name(subject.toString(), number.toString()).path());
        if (found != null) {
          versions.add(version(found));
        }
      }
    }
    return versions;
  }

  /**
   * A server may give less than a page before the end, or ignore paging. So a listing ends at the
   * first page with nothing new.
   */
  private @Nullable List<Object> pages(String path) {
    Map<String, Object> items = new LinkedHashMap<>();
    for (int offset = 0; ; ) {
      Object answer = client.get(path + "?deleted=true&offset=" + offset + "&limit=" + PAGE);
      if (answer == null && offset == 0) {
        return null;
      }
      if (!(answer instanceof List<?> page) || page.contains(null)) {
        throw client.failure(path, "the answer is not the list that a schema registry gives");
      }
      int before = items.size();
      page.forEach(
          item ->
              items.put(item instanceof Map<?, ?> ? name(item).toString() : item.toString(), item));
      if (items.size() == before) {
        return List.copyOf(items.values());
      }
      offset += page.size();
    }
  }

  /**
   * Throws {@link IllegalArgumentException} if the schema, or one that it refers to, is unusable.
   */
  String standalone(Version version) {
    Map<Integer, String> referenced = new LinkedHashMap<>();
    addReferences(version, referenced, 0);
    return Schemas.inlined(List.copyOf(referenced.values()), version.text());
  }

  private void addReferences(Version version, Map<Integer, String> textsById, int depth) {
    if (depth > MAX_REFERENCE_DEPTH) {
      throw new IllegalArgumentException(
          "its references form a cycle, or are more than " + MAX_REFERENCE_DEPTH + " deep");
    }
    for (Name reference : version.references()) {
      Version other = known.get(reference);
      if (other == null) {
        Object found = client.get(reference.path());
        if (found == null) {
          throw new IllegalArgumentException(
              "it refers to version "
                  + reference.version()
                  + " of "
                  + reference.subject()
                  + ", which the registry lacks");
        }
        other = version(found);
        known.put(reference, other);
      }
      if (!textsById.containsKey(other.id())) {
        addReferences(other, textsById, depth + 1);
        textsById.put(other.id(), other.text());
      }
    }
  }

  private Version version(Object json) {
    Name name = name(json);
    String id = member(json, "id");
    if (!id.matches("[0-9]{1,10}") || Long.parseLong(id) > Integer.MAX_VALUE) {
      throw client.failure(name.path(), "the id is not a number of four bytes");
    }
    Map<?, ?> members = (Map<?, ?>) json;
    Object type = members.get("schemaType");
    return new Version(
        name,
        Integer.parseInt(id),
        type == null || type.equals("AVRO"),
        member(json, "schema"),
        members.get("references") instanceof List<?> references
            ? references.stream().map(this::name).toList()
            : List.of());
  }

  private Name name(@Nullable Object json) {
    return new Name(member(json, "subject"), member(json, "version"));
  }

  private String member(@Nullable Object json, String key) {
    Object value = json instanceof Map<?, ?> members ? members.get(key) : null;
    if (value == null) {
      throw client.failure("", "an answer lacks the '" + key + "' that a schema registry gives");
    }
    return value.toString();
  }

  private static String subjectPath(String subject) {
    return "/subjects/" + escape(subject) + "/versions";
  }

  private static String escape(String segment) {
    return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
  }
}
