package dev.marquetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.oracle.DuckDb;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of the manual's page on writing, in order, with their paths in a folder of their own. */
class WritingPageTest {
    @Test
    void theExamplesWriteWhatTheySay(@TempDir Path folder) throws Exception {
        String examples = Pattern.compile("(?ms)^```java\n(.*?)^```")
                .matcher(Files.readString(Path.of("../docs/writing.md")))
                .results()
                .map(block -> "{" + block.group(1).replace("Path.of(", "folder.resolve(") + "}")
                .collect(Collectors.joining());
        Path source = Files.writeString(
                folder.resolve("Examples.java"),
                "import dev.marquetry.*; import java.nio.file.Path;"
                        + "public class Examples { public static void run(Path folder) {" + examples + "}}");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", source.toString());
        assertThat(status).as("%s", errors).isZero();

        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            loader.loadClass("Examples").getMethod("run", Path.class).invoke(null, folder);
        }

        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT name FROM " + DuckDb.scan(folder.resolve("named.parquet"))))
                    .containsExactly("Ada", "Grace");
            assertThat(duckDb.query("SELECT amount FROM " + DuckDb.scan(folder.resolve("sales/shop=1/*"))))
                    .hasSize(50 * 333)
                    .startsWith("49997", "49994");
        }
    }
}
