package io.propolis.spark.drift;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import scala.Function1;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.runtime.AbstractFunction1;

/** Scala's collections, functions and case classes, through only what 2.12 and 2.13 have alike. */
public final class Scala {
  private Scala() {}

  /** Takes any of Scala's collections. */
  public static <T> List<T> list(Object items, Class<T> type) {
    List<T> list = new ArrayList<>();
    for (scala.collection.Iterator<?> next = ((scala.collection.Iterable<?>) items).iterator();
        next.hasNext(); ) {
      list.add(type.cast(next.next()));
    }
    return list;
  }

  public static <T> Seq<T> seq(List<? extends T> items) {
    scala.collection.immutable.List<T> list = scala.collection.immutable.List$.MODULE$.empty();
    for (int i = items.size() - 1; i >= 0; i--) {
      list = new scala.collection.immutable.$colon$colon<>(items.get(i), list);
    }
    return list;
  }

  public static Map<String, String> fromMap(scala.collection.immutable.Map<String, String> map) {
    Map<String, String> copy = new HashMap<>();
    for (Object entry : list(map, Object.class)) {
      copy.put((String) ((Tuple2<?, ?>) entry)._1(), (String) ((Tuple2<?, ?>) entry)._2());
    }
    return copy;
  }

  @SuppressWarnings("unchecked")
  public static <V> scala.collection.immutable.Map<String, V> toMap(Map<String, V> entries) {
    Object map = scala.collection.immutable.Map$.MODULE$.empty();
    for (Map.Entry<String, V> entry : entries.entrySet()) {
      map = ByName.call(map, "updated", entry.getKey(), entry.getValue());
    }
    return (scala.collection.immutable.Map<String, V>) map;
  }

  public static <A, B> Function1<A, B> function(Function<A, B> body) {
    return new AbstractFunction1<A, B>() {
      @Override
      public B apply(A argument) {
        return body.apply(argument);
      }
    };
  }

  /** A node of a plan with another value for one of its fields, of which each Spark has more. */
  public static <T extends TreeNode<T>> T with(T node, int field, Object value) {
    Object[] fields = new Object[node.productArity()];
    Arrays.setAll(fields, i -> i == field ? value : node.productElement(i));
    T copy = node.makeCopy(fields);
    copy.copyTagsFrom(node);
    return copy;
  }
}
