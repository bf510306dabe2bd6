<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.propolis</groupId>
    <artifactId>propolis</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>propolis-embedded-hive</artifactId>
  <description>Runs SQL in whichever Hive is on the class path, for the command line, tests and benchmarks</description>

  <dependencies>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-hive-api</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
