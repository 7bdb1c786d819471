<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.aftermath</groupId>
    <artifactId>quarkus-aftermath-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>quarkus-aftermath-it-installation</artifactId>
  <name>Aftermath - Integration tests - Installation</name>
  <description>Installs a clone, and uses it from new applications outside the checkout.</description>

  <properties>
    <!-- Dev mode, and a local repository that falls back on another, both need Maven 3.9. -->
    <users.maven>3.9.16</users.maven>
    <jdk25>${env.JDK25_HOME}</jdk25>
    <!-- One application runs on these, to show that Aftermath outlives the versions that it is built on. -->
    <newer.quarkus>3.36.1</newer.quarkus>
    <newer.vertx>4.5.30</newer.vertx>
    <tests.left.out>**/ManualCommandsTest.java</tests.left.out>
    <chromium>/usr/bin/chromium</chromium>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.maven</groupId>
                  <artifactId>apache-maven</artifactId>
                  <version>${users.maven}</version>
                  <type>zip</type>
                  <classifier>bin</classifier>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.directory}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <testExcludes>
            <testExclude>${tests.left.out}</testExclude>
          </testExcludes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>${tests.left.out}</exclude>
          </excludes>
          <environmentVariables>
            <PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD>1</PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD>
          </environmentVariables>
          <systemPropertyVariables>
            <java.util.logging.manager>java.util.logging.LogManager</java.util.logging.manager>
            <checkout>${maven.multiModuleProjectDirectory}</checkout>
            <users.mvn>${project.build.directory}/apache-maven-${users.maven}/bin/mvn</users.mvn>
            <cached.repository>${settings.localRepository}</cached.repository>
            <aftermath.version>${project.version}</aftermath.version>
            <quarkus.version>${quarkus.version}</quarkus.version>
            <jdk25>${jdk25}</jdk25>
            <chromium>${chromium}</chromium>
            <newer.quarkus>${newer.quarkus}</newer.quarkus>
            <newer.vertx>${newer.vertx}</newer.vertx>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>manual</id>
      <properties>
        <tests.left.out>none</tests.left.out>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.microsoft.playwright</groupId>
          <artifactId>playwright</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
