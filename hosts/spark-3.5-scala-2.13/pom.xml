<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.propolis</groupId>
    <artifactId>propolis-hosts</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>propolis-host-spark-3.5-scala-2.13</artifactId>
  <packaging>pom</packaging>
  <description>The class path of Spark 3.5 for Scala 2.13 with its built-in Hive</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-hive_2.13</artifactId>
      <version>3.5.10</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-avro_2.13</artifactId>
      <version>3.5.10</version>
    </dependency>
    <!-- As in Spark's distribution. Maven would take Avro's older one. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.15.2</version>
    </dependency>
  </dependencies>
</project>
