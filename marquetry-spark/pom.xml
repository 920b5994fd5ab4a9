<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.marquetry</groupId>
    <artifactId>marquetry</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>marquetry-spark</artifactId>
  <name>Marquetry for Spark</name>
  <description>The same jobs on a Spark cluster.</description>

  <properties>
    <maven.compiler.release>${cluster.release}</maven.compiler.release>
    <!-- The jar may use only what Spark 3.5 has with the same signatures. .ci/checks/spark.py runs it there. -->
    <spark.version>4.3.0</spark.version>
    <!-- With what spark-submit gives its JVMs. -->
    <test.options>
      -Xmx2g -XX:TieredStopAtLevel=1
      --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
      --add-opens=java.base/java.io=ALL-UNNAMED --add-opens=java.base/java.net=ALL-UNNAMED
      --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED
      --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED
    </test.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.marquetry</groupId>
      <artifactId>marquetry-core</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>at.yawk.lz4</groupId>
          <artifactId>lz4-java</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.marquetry</groupId>
      <artifactId>marquetry-hadoop</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- Storage is reached through the Hadoop of the cluster, and Spark has its own Arrow. -->
    <dependency>
      <groupId>dev.marquetry</groupId>
      <artifactId>marquetry-cli</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>dev.marquetry</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.hadoop</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Native codecs cannot be relocated, so the jar uses those of Spark. These are the versions in Spark 3.5. -->
    <dependency>
      <groupId>org.xerial.snappy</groupId>
      <artifactId>snappy-java</artifactId>
      <version>1.1.10.5</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
      <version>1.5.5-4</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>dev.marquetry</groupId>
      <artifactId>marquetry-core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <type>test-jar</type>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <!-- Spark runs only on the class path, so a descriptor would be of no use. -->
              <Automatic-Module-Name>dev.marquetry.spark</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/marquetry-spark.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <relocations>
                <relocation>
                  <pattern>com.dynatrace</pattern>
                  <shadedPattern>dev.marquetry.shaded.com.dynatrace</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google</pattern>
                  <shadedPattern>dev.marquetry.shaded.com.google</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>me.tongfei</pattern>
                  <shadedPattern>dev.marquetry.shaded.me.tongfei</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.arrow</pattern>
                  <shadedPattern>dev.marquetry.shaded.org.apache.arrow</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons</pattern>
                  <shadedPattern>dev.marquetry.shaded.org.apache.commons</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.brotli</pattern>
                  <shadedPattern>dev.marquetry.shaded.org.brotli</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.jline</pattern>
                  <shadedPattern>dev.marquetry.shaded.org.jline</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>picocli</pattern>
                  <shadedPattern>dev.marquetry.shaded.picocli</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>tools.jackson</pattern>
                  <shadedPattern>dev.marquetry.shaded.tools.jackson</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>org-xerial-snappy.properties</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ApacheNoticeResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/marquetry/NOTICE</resource>
                  <file>${project.basedir}/../marquetry-cli/src/main/archive/NOTICE</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.marquetry.spark.Main</mainClass>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
