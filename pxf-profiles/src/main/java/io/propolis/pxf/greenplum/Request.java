package io.propolis.pxf.greenplum;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.wire.BinaryWire;
import io.propolis.pxf.wire.DelimitedWire;
import io.propolis.pxf.wire.Wire;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.greenplum.pxf.api.model.GreenplumCSV;
import org.greenplum.pxf.api.model.OutputFormat;
import org.greenplum.pxf.api.model.RequestContext;
import org.greenplum.pxf.api.utilities.ColumnDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * A request as it arrived. It is kept in the context, which the agent and the accessors then
 * change.
 */
final class Request {
  final ExternalTable table;
  final Wire wire;

  /**
   * Whether the agent is to encode rows itself. Its CSV and TEXT lose values, so this is never so
   * for those.
   */
  final boolean sendsFields;

  /** What decides the fragments, but is not part of the key under which the agent caches them. */
  final String listedWith;

  private Request(RequestContext context) {
    List<PgColumn> columns =
        context.getTupleDescription().stream().map(Request::column).collect(toList());
    table =
        new ExternalTable(
            context.getDataSource(),
            context.getProfile(),
            context.getProfileScheme(),
            columns,
            context.getOptions(),
            context.getConfiguration());
    boolean binary = context.getOutputFormat() == OutputFormat.GPDBWritable;
    wire =
        binary
            ? new BinaryWire(columns, charset(context.getDatabaseEncoding()))
            : delimited(context, columns.size());
    sendsFields = table.options().choice("ROUTE", "chunks", "fields").equals("fields") && binary;
    listedWith =
        Arrays.asList(
                context.getProfile(),
                context.getServerName(),
                table.pushesDown(),
                table.options().get("PARTITIONS"),
                table.options().isOn("IGNORE_MISSING_PATH"))
            .toString();
  }

  static Request of(RequestContext context) {
    if (!(context.getMetadata() instanceof Request)) {
      context.setMetadata(new Request(context));
    }
    return (Request) requireNonNull(context.getMetadata());
  }

  private static PgColumn column(ColumnDescriptor column) {
    Integer[] modifiers = column.columnTypeModifiers();
    return new PgColumn(
        column.columnName(),
        column.columnTypeCode(),
        column.columnTypeName(),
        modifiers == null ? Collections.emptyList() : Arrays.asList(modifiers),
        column.isProjected());
  }

  private static Wire delimited(RequestContext context, int columns) {
    GreenplumCSV dialect = context.getGreenplumCSV();
    return new DelimitedWire(
        "csv".equalsIgnoreCase(context.getFormat()),
        orOff(dialect.getDelimiter()),
        dialect.getQuote(),
        orOff(dialect.getEscape()),
        dialect.getValueOfNull(),
        dialect.getNewline(),
        columns,
        charset(context.getDataEncoding()));
  }

  private static int orOff(@Nullable Character character) {
    return character == null ? DelimitedWire.OFF : character;
  }

  /** A database in SQL_ASCII stores any bytes as they come. */
  private static Charset charset(Charset declared) {
    return declared.equals(US_ASCII) ? UTF_8 : declared;
  }
}
