package dev.marquetry.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the example of the manual's page, which needs Spark. */
class SparkPageTest {
    @Test
    void theExampleCompiles(@TempDir Path folder) throws IOException {
        Matcher block = Pattern.compile("(?ms)^```java\n((?:import [^\n]*\n)+)(.*?)^```")
                .matcher(Files.readString(Path.of("../docs/spark.md")));
        assertThat(block.find()).isTrue();
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                block.group(1) + "class Example { void run() {" + block.group(2) + "}}");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", source.toString());

        assertThat(status).as("%s", errors).isZero();
    }
}
