package dev.marquetry;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/library.md in order, in a folder that holds the sample. */
class LibraryPageTest {
    @Test
    @Timeout(120)
    void examplesRun(@TempDir Path folder) throws Exception {
        Path samples = Files.createDirectory(folder.resolve("samples"));
        Files.copy(Path.of("../samples/lineitem.parquet"), samples.resolve("lineitem.parquet"));
        List<String> examples = Pattern.compile("(?ms)^```java\n(.*?)^```")
                .matcher(Files.readString(Path.of("../docs/library.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        Files.writeString(
                folder.resolve("Examples.java"),
                "import dev.marquetry.*; import java.nio.file.*; import java.util.*;\n"
                        + "class Examples { public static void main(String[] arguments) {{\n"
                        + String.join("}{\n", examples) + "}}}");

        assertThat(ForkedJvm.run(folder, "-XX:TieredStopAtLevel=1", "Examples.java")
                        .lines())
                .contains("l_quantity DECIMAL", "0 new", "0 null", "2 sale", "read 10000/10000");
        assertThat(folder.resolve("by-mode").toFile().list()).contains("l_shipmode=AIR");
    }
}
