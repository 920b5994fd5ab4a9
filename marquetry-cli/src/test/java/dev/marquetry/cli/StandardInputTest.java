package dev.marquetry.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandardInputTest {
    @TempDir
    Path folder;

    @Test
    void sortsAStream() throws Exception {
        Path arrow = folder.resolve("rows.arrow");
        Path sorted = folder.resolve("sorted.parquet");
        assertThat(Run.of("compact", Run.SAMPLE, "-o", arrow).status()).isZero();
        // An IPC file holds a stream, between its padded magic and its footer.
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(arrow)).order(ByteOrder.LITTLE_ENDIAN);
        int footer = file.limit() - 10 - file.getInt(file.limit() - 10);
        Process process =
                Run.process("sort", "-", "--by", "l_shipdate", "-o", sorted).start();
        try (OutputStream pipe = process.getOutputStream()) {
            pipe.write(file.array(), 8, footer - 8);
        }
        assertThat(Run.finish(process).err()).contains(" rows from standard input into ");
        assertThat(Run.of("verify", Run.SAMPLE, sorted, "--sorted-by", "l_shipdate")
                        .status())
                .isZero();
    }

    @Test
    void isRefusedWhereFilesAreNeeded() {
        Path output = folder.resolve("out");
        for (Run run : List.of(
                Run.of("head", "-"),
                Run.of("inspect", "-"),
                Run.of("verify", "-", Run.SAMPLE),
                Run.of("verify", Run.SAMPLE, "-"),
                Run.of("compact", "-", Run.SAMPLE, "-o", output),
                Run.of("compact", "-", "-o", output, "--dry-run"))) {
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).contains("- is an Arrow stream on standard input");
        }
    }
}
