package io.propolis.avro.function;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.datum.DatumException;
import io.propolis.core.DataException;
import io.propolis.core.TableException;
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
 * serialize.
 */
abstract class AvroFunction extends GenericUDF {
  static final ColumnType STRING = ColumnType.of(Kind.STRING);
  static final ColumnType BINARY = ColumnType.of(Kind.BINARY);
  static final ColumnType BOOLEAN = ColumnType.of(Kind.BOOLEAN);

  interface Body {
    @Nullable Object apply(Call call);
  }

  /** A function as compiled for one query: the type that it gives, and how. */
  static final class Compiled {
    final ColumnType result;
    final Body body;

    Compiled(ColumnType result, Body body) {
      this.result = result;
      this.body = body;
    }
  }

  private transient @Nullable Body body;
  private transient @Nullable Call call;

  abstract Compiled compile(ObjectInspector[] arguments, Limits limits) throws UDFArgumentException;

  final String name() {
    return requireNonNull(getClass().getAnnotation(Description.class)).name();
  }

  @Override
  public final ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    try {
      Limits limits = SessionLimits.current();
      Compiled compiled = compile(arguments, limits);
      body = compiled.body;
      call = new Call(arguments, limits);
      return HiveTypes.inspector(compiled.result);
    } catch (TableException | DataException | DatumException e) {
      throw new UDFArgumentException(name() + ": " + e.getMessage());
    }
  }

  @Override
  public final @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Call values = requireNonNull(call);
    for (int i = 0; i < arguments.length; i++) {
      Object value = arguments[i].get();
      if (value == null) {
        return null;
      }
      values.set(i, value);
    }
    try {
      return requireNonNull(body).apply(values);
    } catch (TableException | DataException | DatumException e) {
      throw new HiveException(new DataException(name() + ": " + e.getMessage()));
    }
  }

  @Override
  public final String getDisplayString(String[] children) {
    return getStandardDisplayString(name(), children);
  }
}
