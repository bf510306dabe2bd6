package io.propolis.core.hive.function;

import static java.util.Objects.requireNonNull;

import io.propolis.core.DataException;
import io.propolis.core.TableException;
import io.propolis.core.UnplacedException;
import io.propolis.core.hive.HiveTypes;
import io.propolis.core.table.Limits;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.Kind;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * What the scalar functions share: NULL for NULL, errors that name the function, and no state to
 * serialize. {@code C} is how a format's functions see their arguments.
 */
public abstract class SqlFunction<C extends Call> extends GenericUDF {
  protected static final ColumnType STRING = ColumnType.of(Kind.STRING);
  protected static final ColumnType BINARY = ColumnType.of(Kind.BINARY);
  protected static final ColumnType BOOLEAN = ColumnType.of(Kind.BOOLEAN);

  /** Gives a writable of the function's type. */
  protected interface Body<C> {
    @Nullable Object apply(C call);
  }

  /** A function as compiled for one query: the type that it gives, and how. */
  protected static final class Compiled<C> {
    private final ColumnType result;
    private final Body<C> body;

    public Compiled(ColumnType result, Body<C> body) {
      this.result = result;
      this.body = body;
    }
  }

  private transient @Nullable Body<C> body;
  private transient @Nullable C call;

  protected abstract Compiled<C> compile(ObjectInspector[] arguments, Limits limits)
      throws UDFArgumentException;

  protected abstract C newCall(ObjectInspector[] arguments, Limits limits);

  protected final String name() {
    return requireNonNull(getClass().getAnnotation(Description.class)).name();
  }

  @Override
  public final ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    try {
      Limits limits = SessionSettings.limits();
      Compiled<C> compiled = compile(arguments, limits);
      body = compiled.body;
      call = newCall(arguments, limits);
      return HiveTypes.inspector(compiled.result);
    } catch (TableException | DataException | UnplacedException e) {
      throw new UDFArgumentException(name() + ": " + e.getMessage());
    }
  }

  @Override
  public final @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    C values = requireNonNull(call);
    for (int i = 0; i < arguments.length; i++) {
      Object value = arguments[i].get();
      if (value == null) {
        return null;
      }
      values.set(i, value);
    }
    try {
      return requireNonNull(body).apply(values);
    } catch (TableException | DataException | UnplacedException e) {
      throw new HiveException(new DataException(name() + ": " + e.getMessage()));
    }
  }

  @Override
  public final String getDisplayString(String[] children) {
    return getStandardDisplayString(name(), children);
  }
}
