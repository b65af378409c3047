<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.deltawerk</groupId>
    <artifactId>deltawerk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bw-loader-svc</artifactId>
  <description>The warehouse: PSA, DSOs, cubes, queries and reconciliation</description>

  <dependencies>
    <dependency>
      <groupId>io.deltawerk</groupId>
      <artifactId>platform</artifactId>
    </dependency>
    <dependency>
      <groupId>io.deltawerk</groupId>
      <artifactId>files</artifactId>
    </dependency>
    <dependency>
      <groupId>io.deltawerk</groupId>
      <artifactId>routine-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>3.0.9</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
      <version>1.15.0</version>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>io.deltawerk</groupId>
      <artifactId>bench</artifactId>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
    </dependency>
    <!-- The cockpit takes their bundles, which need nothing else. CockpitPages names the versions too. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>lit-html</artifactId>
      <version>3.3.2</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>echarts</artifactId>
      <version>5.3.1</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
