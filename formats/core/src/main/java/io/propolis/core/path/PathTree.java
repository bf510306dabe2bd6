package io.propolis.core.path;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates any number of paths over one value, in one pass over each object or array on their way.
 * A value is a place in a buffer, and a context {@code C} that says how to read it. It belongs to
 * one thread.
 */
public final class PathTree<C> {
  /** In place of a start, for a path that leads to nothing. */
  public static final int MISSING = -1;

  /** A format's side. */
  public interface Data<C> {
    /** Offers each member or element of the value to the node. A scalar has none. */
    void offerChildren(C context, int start, PathTree<C> node);
  }

  /** Takes what a path leads to: once, or after a wildcard any number of times. */
  public interface Target<C> {
    void take(C context, int start);
  }

  /** One step, and what it has found in the current value. */
  private static final class Branch<C> {
    final PathTree<C> tree;
    @Nullable C context;
    int start;
    int rank;

    Branch(PathTree<C> tree) {
      this.tree = tree;
    }
  }

  private final KeyRules rules;
  private final KeyMatcher keys;
  private final List<Target<C>> targets = new ArrayList<>();
  private final List<Branch<C>> branches = new ArrayList<>();
  private final Map<String, Integer> branchByKey = new HashMap<>();
  private final Map<Integer, Integer> branchByIndex = new HashMap<>();
  private @Nullable PathTree<C> anyMember;
  private @Nullable PathTree<C> anyElement;

  /** What a wildcard has found, by key or index. A repeated key replaces the earlier value. */
  private final Map<Object, Branch<C>> all = new LinkedHashMap<>();

  public PathTree(KeyRules rules) {
    this.rules = rules;
    this.keys = new KeyMatcher(rules);
  }

  /** A path with no target is not read, but its keys still take their exact matches. */
  public void add(List<PathStep> path, @Nullable Target<C> target) {
    if (!path.isEmpty()) {
      treeAfter(path.get(0)).add(path.subList(1, path.size()), target);
    } else if (target != null) {
      targets.add(target);
    }
  }

  private PathTree<C> treeAfter(PathStep step) {
    if (step.isWildcard() && step.intoObject()) {
      anyMember = anyMember == null ? new PathTree<>(rules) : anyMember;
      return anyMember;
    }
    if (step.isWildcard()) {
      anyElement = anyElement == null ? new PathTree<>(rules) : anyElement;
      return anyElement;
    }
    int fresh = branches.size();
    int index =
        step.intoObject()
            ? branchByKey.computeIfAbsent(step.key(), key -> fresh)
            : branchByIndex.computeIfAbsent(step.index(), key -> fresh);
    if (index == fresh) {
      branches.add(new Branch<>(new PathTree<>(rules)));
      if (step.intoObject()) {
        keys.add(step.key(), index);
      }
    }
    return branches.get(index).tree;
  }

  public void evaluate(Data<C> data, C context, int start) {
    for (int i = 0; i < targets.size(); i++) {
      targets.get(i).take(context, start);
    }
    for (int i = 0; i < branches.size(); i++) {
      branches.get(i).start = MISSING;
      branches.get(i).context = context;
    }
    all.clear();
    if (start != MISSING && (!branches.isEmpty() || hasWildcard())) {
      data.offerChildren(context, start, this);
    }
    for (int i = 0; i < branches.size(); i++) {
      follow(branches.get(i), data);
    }
    if (!all.isEmpty()) {
      all.values().forEach(found -> follow(found, data));
    }
  }

  private static <C> void follow(Branch<C> branch, Data<C> data) {
    branch.tree.evaluate(data, requireNonNull(branch.context), branch.start);
  }

  /** What gives the matches for {@link #offerMember}. A format may remember its answers. */
  public KeyMatcher keys() {
    return keys;
  }

  public boolean hasWildcard() {
    return anyMember != null || anyElement != null;
  }

  /** A wildcard tells by {@code key} whether a member replaces an earlier one. */
  public void offerMember(KeyMatch match, Object key, C context, int start) {
    for (int index : match.fields) {
      Branch<C> branch = branches.get(index);
      if (branch.start == MISSING || match.replaces(branch.rank)) {
        found(branch, context, start).rank = match.rank;
      }
    }
    if (anyMember != null) {
      all.put(key, found(new Branch<>(anyMember), context, start));
    }
  }

  public void offerElement(int index, C context, int start) {
    Integer branch = branchByIndex.get(index);
    if (branch != null) {
      found(branches.get(branch), context, start);
    }
    if (anyElement != null) {
      all.put(index, found(new Branch<>(anyElement), context, start));
    }
  }

  private static <C> Branch<C> found(Branch<C> branch, C context, int start) {
    branch.context = context;
    branch.start = start;
    return branch;
  }
}
