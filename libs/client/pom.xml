<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.deltawerk</groupId>
    <artifactId>deltawerk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>client</artifactId>
  <description>The REST API as Java types and calls</description>

  <properties>
    <maven.javadoc.skip>false</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <!-- Only for SheetWriter, which the command line and the loader share. -->
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
