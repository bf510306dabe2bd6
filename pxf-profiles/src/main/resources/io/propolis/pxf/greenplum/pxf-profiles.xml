<?xml version="1.0" encoding="UTF-8"?>
<!-- Adds the propolis:* profiles. Install it as $PXF_BASE/conf/pxf-profiles.xml. -->
<profiles>
  <profile>
    <name>propolis:avro</name>
    <plugins>
      <fragmenter>io.propolis.pxf.greenplum.ProfileFragmenter$Avro</fragmenter>
      <accessor>io.propolis.pxf.greenplum.ProfileAccessor$Avro</accessor>
      <resolver>io.propolis.pxf.greenplum.ProfileResolver</resolver>
    </plugins>
  </profile>
  <profile>
    <name>propolis:json</name>
    <plugins>
      <fragmenter>io.propolis.pxf.greenplum.ProfileFragmenter$Json</fragmenter>
      <accessor>io.propolis.pxf.greenplum.ProfileAccessor$Json</accessor>
      <resolver>io.propolis.pxf.greenplum.ProfileResolver</resolver>
    </plugins>
  </profile>
  <profile>
    <name>propolis:hive</name>
    <plugins>
      <fragmenter>io.propolis.pxf.greenplum.ProfileFragmenter$Hive</fragmenter>
      <accessor>io.propolis.pxf.greenplum.ProfileAccessor$Hive</accessor>
      <resolver>io.propolis.pxf.greenplum.ProfileResolver</resolver>
    </plugins>
  </profile>
</profiles>
