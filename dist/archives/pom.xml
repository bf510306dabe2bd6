<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.propolis</groupId>
    <artifactId>propolis</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>propolis-archives</artifactId>
  <packaging>pom</packaging>
  <description>The release archives, which go to dist/target beside the jar</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The order of the libraries, in which the launcher fills in the folder. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <prefix>@lib@</prefix>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>default</id>
            <phase>package</phase>
            <configuration>
              <target combine.self="override">
                <macrodef name="jar-names">
                  <attribute name="module"/>
                  <attribute name="folder"/>
                  <sequential>
                    <loadfile property="jars.@{module}" srcFile="@{folder}/target/classpath.txt">
                      <filterchain>
                        <replaceregex pattern="[^:]*/" replace="" flags="g"/>
                        <replaceregex pattern="(propolis-cli-[^:]*|[^:]*pom(\.xml)?):" replace="" flags="g"/>
                      </filterchain>
                    </loadfile>
                  </sequential>
                </macrodef>
                <jar-names module="cli" folder="../../cli"/>
                <jar-names module="release" folder="."/>
                <fail message="The release would not run on the libraries that the checkout runs on. Compare target/classpath.txt of cli and of dist/archives, and pin what differs in the root pom.">
                  <condition>
                    <not>
                      <equals arg1="${jars.cli}" arg2="${jars.release}"/>
                    </not>
                  </condition>
                </fail>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <configuration>
          <finalName>propolis-${project.version}</finalName>
          <outputDirectory>${maven.multiModuleProjectDirectory}/dist/target</outputDirectory>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
          <overrideUid>0</overrideUid>
          <overrideGid>0</overrideGid>
          <overrideUserName>root</overrideUserName>
          <overrideGroupName>root</overrideGroupName>
        </configuration>
        <executions>
          <execution>
            <id>main</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <appendAssemblyId>false</appendAssemblyId>
              <descriptors>
                <descriptor>src/assembly/main.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
          <execution>
            <id>hive</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <appendAssemblyId>true</appendAssemblyId>
              <descriptors>
                <descriptor>src/assembly/hive.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
