<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.aftermath</groupId>
    <artifactId>quarkus-aftermath-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>quarkus-aftermath-junit</artifactId>
  <name>Aftermath - JUnit</name>

  <dependencies>
    <dependency>
      <groupId>dev.aftermath</groupId>
      <artifactId>quarkus-aftermath</artifactId>
    </dependency>
    <!-- Orders the reactor and brings the build steps, without putting them on the application's class path. -->
    <dependency>
      <groupId>dev.aftermath</groupId>
      <artifactId>quarkus-aftermath-deployment</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-junit</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
