<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.runtrail</groupId>
    <artifactId>runtrail-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>runtrail-api</artifactId>
  <name>Runtrail API</name>

  <build>
    <finalName>runtrail-api</finalName>
  </build>
</project>
