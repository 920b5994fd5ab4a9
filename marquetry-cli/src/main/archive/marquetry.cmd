@echo off
rem Runs Marquetry on Windows. The heap may grow to half of the machine's memory, and --memory sizes a job's buffers in it.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
set "classes=%~dp0..\lib\*;%~dp0..\lib\extras\*"
if defined HADOOP_CONF_DIR set "classes=%classes%;%HADOOP_CONF_DIR%"
if defined HADOOP_CLASSPATH set "classes=%classes%;%HADOOP_CLASSPATH%"
set "options=-XX:+UseSerialGC -XX:MaxRAMPercentage=50 -Xms80m -Xmn16m -XX:PretenureSizeThreshold=32k"
rem Each of the rest is known only to some versions of Java.
set "options=%options% -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:GCLockerRetryAllocationCount=100"
set "options=%options% --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"
set "options=%options% -Dslf4j.internal.verbosity=ERROR -Dlog4j.configuration=dev/marquetry/hadoop/silent-log4j.properties"
"%java%" %options% %MARQUETRY_JAVA_OPTS% -cp "%classes%" dev.marquetry.cli.Main %*
exit /b %errorlevel%
