<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ingot</groupId>
    <artifactId>ingot-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>ingot-runtime</artifactId>
  <description>Types, memory, vectors, tables, kernels, functions, hash tables, sorting and the scheduler</description>

  <properties>
    <!-- Until C2 compiles it, the Vector API runs as plain Java. These make it do so early in the tests. -->
    <eager.kernels>-XX:CompileCommand=quiet -XX:CompileCommand=CompileThresholdScaling,dev.ingot.runtime.kernel.Vector*::*,0.02 -XX:CompileCommand=BackgroundCompilation,dev.ingot.runtime.kernel.Vector*::*,false</eager.kernels>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-codec</groupId>
      <artifactId>commons-codec</artifactId>
      <version>1.21.0</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.21.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-vector</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-unsafe</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${ingot.jvm.flags} -Dingot.memory.checked=true ${eager.kernels}</argLine>
        </configuration>
        <executions>
          <!-- ARM's width. -->
          <execution>
            <id>128-bit-vectors</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${ingot.jvm.flags} -Dingot.memory.checked=true ${eager.kernels} -XX:MaxVectorSize=16 -Dingot.test.bits=128</argLine>
              <includes>
                <include>**/kernel/*Test.java</include>
                <include>**/scan/*Test.java</include>
              </includes>
              <reportNameSuffix>128-bit</reportNameSuffix>
            </configuration>
          </execution>
          <!-- A JVM that was given no flags. -->
          <execution>
            <id>no-vector-api</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>-Dingot.memory.checked=true -Dingot.test.bits=0</argLine>
              <includes>
                <include>**/kernel/*Test.java</include>
                <include>**/scan/*Test.java</include>
              </includes>
              <reportNameSuffix>portable</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>x86-64</id>
      <activation>
        <os>
          <arch>amd64</arch>
        </os>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <!-- Without AVX-512's mask registers, C2 makes other instructions of the same loops. -->
              <execution>
                <id>avx2-only</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <argLine>${ingot.jvm.flags} -Dingot.memory.checked=true ${eager.kernels} -XX:UseAVX=2 -Dingot.test.bits=256</argLine>
                  <includes>
                    <include>**/kernel/*Test.java</include>
                    <include>**/scan/*Test.java</include>
                  </includes>
                  <reportNameSuffix>avx2</reportNameSuffix>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
