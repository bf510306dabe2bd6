<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.propolis</groupId>
    <artifactId>propolis</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>propolis-serde-core</artifactId>
  <description>The Hive adapter, the base of the SQL functions, and BLOB tables</description>

  <dependencies>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-hive-api</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <!-- Hadoop's serialization factory loads it. -->
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
