<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.propolis</groupId>
    <artifactId>propolis</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>propolis-serde-json</artifactId>
  <description>JSON framing, scanner and decoders; the SerDe and its formats</description>

  <dependencies>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-host-api</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-serde-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-serde-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.lz4</groupId>
      <artifactId>lz4-java</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
