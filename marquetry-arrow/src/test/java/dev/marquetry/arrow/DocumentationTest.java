package dev.marquetry.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the examples that need Arrow Java, which the command's tests lack. */
class DocumentationTest {
    @Test
    void javaCompiles(@TempDir Path folder) throws IOException {
        List<String> examples = Pattern.compile("(?ms)^```java\n((?:import [^\n]*\n)+)(.*?)^```")
                .matcher(Files.readString(Path.of("../docs/arrow.md")))
                .results()
                .map(block -> "import dev.marquetry.*;" + block.group(1)
                        + "class Example { void run() throws Exception {" + block.group(2) + "}}")
                .toList();
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            Path source = Files.writeString(folder.resolve("Example.java"), example);
            ByteArrayOutputStream errors = new ByteArrayOutputStream();
            int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", source.toString());
            assertThat(status).as("%s", errors).isZero();
        }
    }
}
