package io.propolis.pxf.greenplum;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.propolis.core.TableException;
import io.propolis.pxf.Profile;
import io.propolis.pxf.TableReader;
import io.propolis.pxf.table.ExternalTable;
import io.propolis.pxf.table.PgColumn;
import io.propolis.pxf.wire.BinaryWire;
import io.propolis.pxf.wire.DelimitedWire;
import io.propolis.pxf.wire.Wire;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

  /** The agent then picks among whatever it is handed, which must be single rows. */
  final boolean isSample;

  private @Nullable TableReader reader;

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
            options(context),
            filter(context),
            context.getConfiguration());
    boolean binary = context.getOutputFormat() == OutputFormat.GPDBWritable;
    wire =
        binary
            ? new BinaryWire(columns, charset(context.getDatabaseEncoding()))
            : delimited(context, columns.size());
    isSample = context.getStatsSampleRatio() > 0;
    sendsFields =
        (table.options().choice("ROUTE", "chunks", "fields").equals("fields") || isSample)
            && binary;
    if (isSample && !binary && !wire.charset().equals(UTF_8)) {
      throw new TableException("STATS_SAMPLE_RATIO needs pxfwritable_import, or ENCODING 'UTF8'");
    }
    listedWith =
        Arrays.asList(
                context.getProfile(),
                context.getServerName(),
                isSample,
                new TreeMap<>(context.getOptions()),
                table.filter() == null
                    ? null
                    : columns.stream()
                        .map(column -> column.name() + column.type() + column.isProjected())
                        .collect(toList()))
            .toString();
  }

  static Request of(RequestContext context) {
    if (!(context.getMetadata() instanceof Request)) {
      context.setMetadata(new Request(context));
    }
    return (Request) requireNonNull(context.getMetadata());
  }

  TableReader reader(Profile profile) {
    reader = reader != null ? reader : new TableReader(profile, table, wire.charset());
    return reader;
  }

  /** Cloudberry prints the fewest digits that give a float back, where Greenplum 6 rounds it. */
  private static Map<String, String> options(RequestContext context) {
    Map<String, String> options = new HashMap<>(context.getOptions());
    if (RequestContext.class.getName().contains("cloudberry")) {
      options.putIfAbsent("short_floats", "true");
    }
    return options;
  }

  /** The agent takes a header for UTF-8, whatever the database's encoding. */
  private static @Nullable String filter(RequestContext context) {
    String filter = context.getFilterString();
    return filter == null
            || context.getDatabaseEncoding().equals(UTF_8)
            || US_ASCII.newEncoder().canEncode(filter)
        ? filter
        : null;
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
