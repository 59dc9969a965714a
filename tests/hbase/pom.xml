<?xml version="1.0" encoding="UTF-8"?>
<!-- Only names the jars that the judge runs on. Nothing here is part of Zebra. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>zebra</groupId>
  <artifactId>hbase-judge</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.hbase</groupId>
      <artifactId>hbase-server</artifactId>
      <version>2.6.4-hadoop3</version>
    </dependency>
  </dependencies>
</project>
