<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.propolis</groupId>
    <artifactId>propolis</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>propolis-spark</artifactId>
  <description>The Spark data sources</description>

  <dependencies>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-serde-json</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-serde-avro</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The oldest Spark and Scala. Against Scala 2.12, an override that gives an immutable Seq serves 2.13 too. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>3.5.10</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
