<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>hive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
      <excludes>
        <exclude>io.propolis:*</exclude>
        <exclude>org.apache.hive:hive-storage-api</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
