package io.propolis.core.hive;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class HiveTableTest {
  private static String columnsOfJob(String names, String types, String partitions) {
    Configuration job = new Configuration(false);
    job.set("columns", names);
    job.set("columns.types", types);
    job.set("partition_columns", partitions);
    return HiveTable.ofJob(job).declaredColumns().toString();
  }

  @Test
  void leavesOutThePartitionAndVirtualColumnsThatAFetchLists() {
    assertThat(
            columnsOfJob(
                "a,b,day,hour,BLOCK__OFFSET__INSIDE__FILE,INPUT__FILE__NAME",
                "int,map<int,int>,date,int,bigint,string",
                "day/hour"))
        .isEqualTo("struct<a:int,b:map<int,int>>");
  }

  @Test
  void keepsEveryColumnOfOtherJobs() {
    assertThat(columnsOfJob("a,day", "int,date", "day")).isEqualTo("struct<a:int,day:date>");
  }
}
