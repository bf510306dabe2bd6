package io.propolis.core.hive;

import io.propolis.core.hive.drift.Drift;
import io.propolis.core.type.Column;
import io.propolis.core.type.Kind;
import io.propolis.core.type.Projection;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a vectorized task reads: the columns of its batch, and of a struct among them only
 * the fields that the task's expressions name.
 *
 * <p>Hive's own list of nested paths would lose values. It is not merged when scans are shared, and
 * it takes {@code f(s).a} to need only {@code s.a}.
 */
final class PlanProjection {
  private final Column row;
  private Projection used = Projection.NONE;

  private PlanProjection(Column row) {
    this.row = row;
  }

  static Projection of(Column row, MapWork work) {
    PlanProjection walk = new PlanProjection(row);
    for (Object scan : Drift.map(work, "getAliasToWork").values()) {
      walk.visitChildren((Operator<?>) scan);
    }
    int[] numbers = work.getVectorizedRowBatchCtx().getDataColumnNums();
    Projection projection = Projection.NONE;
    for (int number :
        numbers == null ? IntStream.range(0, row.children().size()).toArray() : numbers) {
      Column column = row.child(number);
      projection =
          walk.used.reads(column) ? walk.addUsed(projection, column) : projection.withAll(column);
    }
    return projection;
  }

  private Projection addUsed(Projection projection, Column column) {
    Projection wider =
        column.kind() == Kind.STRUCT ? projection.with(column) : projection.withAll(column);
    if (column.kind() == Kind.STRUCT) {
      for (Column field : column.children()) {
        if (used.reads(field)) {
          wider = addUsed(wider, field);
        }
      }
    }
    return wider;
  }

  private void visitChildren(Operator<?> parent) {
    for (Operator<?> operator : parent.getChildOperators()) {
      OperatorDesc step = operator.getConf();
      if (step instanceof SelectDesc && !((SelectDesc) step).isSelStarNoCompute()) {
        ((SelectDesc) step).getColList().forEach(this::visit);
      } else if (step instanceof FilterDesc) {
        visit(((FilterDesc) step).getPredicate());
        visitChildren(operator);
      } else if (step instanceof LimitDesc) {
        visitChildren(operator);
      } else {
        used = Projection.all(row);
      }
    }
  }

  private void visit(ExprNodeDesc expression) {
    Column column = resolve(expression);
    if (column != null) {
      used = used.withAll(column);
    } else if (expression.getChildren() != null) {
      expression.getChildren().forEach(this::visit);
    }
  }

  /** The column or struct field that an expression is, if it is nothing more. */
  private @Nullable Column resolve(ExprNodeDesc expression) {
    if (expression instanceof ExprNodeColumnDesc) {
      return row.field(((ExprNodeColumnDesc) expression).getColumn());
    }
    if (!(expression instanceof ExprNodeFieldDesc)) {
      return null;
    }
    ExprNodeFieldDesc access = (ExprNodeFieldDesc) expression;
    Column owner = resolve(access.getDesc());
    return owner != null && owner.kind() == Kind.STRUCT ? owner.field(access.getFieldName()) : null;
  }
}
