package io.propolis.benchmarks;

import io.propolis.benchmarks.data.DataSet;

/** What Hive and Spark are asked. */
enum Query {
  FLAT(
      DataSet.FLAT,
      "SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice), count(*) FROM %s"
          + " WHERE l_shipdate <= DATE '1998-09-02' GROUP BY l_returnflag, l_linestatus"),
  NESTED(
      DataSet.NESTED,
      "SELECT visitor.address.town, count(*), sum(size(tags)), max(items[0].price) FROM %s GROUP BY"
          + " visitor.address.town"),
  NEEDLE(
      DataSet.NESTED,
      "SELECT id, kind, seen, visitor, items, tags, message FROM %s WHERE visitor.address.zip ="
          + " '54321'");

  final DataSet data;
  private final String sql;

  Query(DataSet data, String sql) {
    this.data = data;
    this.sql = sql;
  }

  String over(String table) {
    return sql.replace("%s", table);
  }
}
