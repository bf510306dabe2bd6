package io.propolis.it;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Puts the Propolis counters of a query on Tez into a setting, where SQL can see them. */
public final class CounterHook implements ExecuteWithHookContext {
  public static final String PROPERTY = "test.counters";

  @Override
  public void run(HookContext context) throws ReflectiveOperationException {
    Map<Object, Object> values = new TreeMap<>();
    for (Object task :
        (List<?>)
            call(context.getQueryPlan(), "org.apache.hadoop.hive.ql.QueryPlan", "getRootTasks")) {
      if (!task.getClass().getSimpleName().equals("TezTask")) {
        continue;
      }
      for (Object group :
          (Iterable<?>)
              call(task, "org.apache.hadoop.hive.ql.exec.tez.TezTask", "getTezCounters")) {
        if (call(group, "org.apache.tez.common.counters.CounterGroupBase", "getName")
            .equals("Propolis")) {
          for (Object counter : (Iterable<?>) group) {
            values.put(
                call(counter, "org.apache.tez.common.counters.TezCounter", "getName"),
                call(counter, "org.apache.tez.common.counters.TezCounter", "getValue"));
          }
        }
      }
    }
    SessionState.get().getConf().set(PROPERTY, values.toString());
  }

  private static Object call(Object target, String type, String getter)
      throws ReflectiveOperationException {
    return Class.forName(type).getMethod(getter).invoke(target);
  }
}
