package io.propolis.benchmarks.data;

import static java.util.stream.Collectors.joining;

import io.propolis.core.hive.HiveTable;
import io.propolis.core.type.ColumnType;
import io.propolis.core.type.TypeParser;
import java.util.Arrays;
import java.util.Properties;
import java.util.stream.IntStream;

/**
 * The tables that the races read. A row is a list of plain Java values, and is the same on every
 * run.
 */
public enum DataSet {
  /** TPC-H lineitem. */
  FLAT(
      "l_orderkey:bigint,l_partkey:bigint,l_suppkey:bigint,l_linenumber:int,l_quantity:decimal(12,2),l_extendedprice:decimal(12,2),l_discount:decimal(12,2),l_tax:decimal(12,2),l_returnflag:string,l_linestatus:string,l_shipdate:date,l_commitdate:date,l_receiptdate:date,l_shipinstruct:string,l_shipmode:string,l_comment:string",
      150_000,
      1,
      14),
  /** Events of about 600 bytes as JSON. */
  NESTED(
      "id:bigint,kind:string,seen:timestamp,visitor:struct<id:bigint,name:string,premium:boolean,address:struct<town:string,zip:string,lat:double,lon:double>>,items:array<struct<sku:string,qty:int,price:double>>,tags:array<string>,attributes:map<string,string>,message:string,score:double",
      80_000,
      1,
      8),
  /** A tenth of 300 columns is set in each row, and the keys come in any order. */
  WIDE(
      IntStream.range(0, 300)
          .mapToObj(
              i -> "metric_" + i + ":" + Arrays.asList("bigint", "string", "double").get(i % 3))
          .collect(joining(",")),
      40_000,
      7,
      201);

  private final String columns;
  private final int rows;
  private final int firstOfTwo;
  private final int secondOfTwo;

  DataSet(String columns, int rows, int firstOfTwo, int secondOfTwo) {
    this.columns = columns;
    this.rows = rows;
    this.firstOfTwo = firstOfTwo;
    this.secondOfTwo = secondOfTwo;
  }

  public ColumnType type() {
    return TypeParser.parse("struct<" + columns + ">");
  }

  /** As CREATE TABLE lists them. */
  public String declaredColumns() {
    ColumnType row = type();
    return IntStream.range(0, row.names().size())
        .mapToObj(i -> row.names().get(i) + " " + row.children().get(i))
        .collect(joining(", "));
  }

  /** The size of the files that single readers race over. */
  public int rows() {
    return rows;
  }

  public int[] columns(boolean all) {
    return all
        ? IntStream.range(0, type().names().size()).toArray()
        : new int[] {firstOfTwo, secondOfTwo};
  }

  /** As Hive would hand them to a SerDe. */
  public Properties properties() {
    Properties properties = new Properties();
    HiveTable.declareColumns(properties, type());

    properties.setProperty("name", "data");
    return properties;
  }
}
