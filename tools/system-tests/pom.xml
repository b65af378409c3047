<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.deltawerk</groupId>
    <artifactId>deltawerk</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>system-tests</artifactId>
  <description>Tests of the whole product, on real Kafka and PostgreSQL</description>

  <properties>
    <!-- See ClassArchive. The checkout's path may have spaces, which would split an option. -->
    <jvm.options>${java.io.tmpdir}/deltawerk-tests-${maven.build.timestamp}.options</jvm.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.deltawerk</groupId>
      <artifactId>landscape</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.deltawerk</groupId>
      <artifactId>cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These JVMs end before the optimising compiler has earned back the time that it takes from them. -->
          <argLine>-XX:TieredStopAtLevel=1 "-Djava.io.tmpdir=${java.io.tmpdir}"</argLine>
          <environmentVariables>
            <DELTAWERK_JAVA_OPTS>-XX:TieredStopAtLevel=1 -XX:VMOptionsFile=${jvm.options}</DELTAWERK_JAVA_OPTS>
            <JVM_OPTIONS_FILE>${jvm.options}</JVM_OPTIONS_FILE>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
