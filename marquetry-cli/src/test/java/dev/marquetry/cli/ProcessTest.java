package dev.marquetry.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process shows. */
@DisabledOnOs(OS.WINDOWS)
class ProcessTest {
    @TempDir
    Path folder;

    @Test
    void aTerminationSignalStopsTheJobAndLeavesNothing() throws Exception {
        Path input = Files.createDirectory(folder.resolve("in"));
        Path output = Files.createDirectory(folder.resolve("out"));
        Path first = Files.copy(Run.SAMPLE, input.resolve("0.parquet"));
        ProcessBuilder sort =
                Run.process("sort", first, "--by=l_comment", "--compression=gzip:9", "-o", output.resolve("a.parquet"));
        for (int i = 1; i < 500; i++) {
            sort.command()
                    .add(Files.createLink(input.resolve(i + ".parquet"), first).toString());
        }
        Process process = sort.start();
        while (process.isAlive() && output.toFile().list().length == 0) {
            Thread.sleep(10);
        }

        process.toHandle().destroy();

        assertThat(Run.finish(process))
                .isEqualTo(
                        new Run(1, "", "marquetry: " + Invocation.INTERRUPTED + "; the job stopped and cleaned up\n"));
        assertThat(output).isEmptyDirectory();
    }

    @Test
    void aClosedPipeIsNotAnError() throws Exception {
        Process process = Run.process("--help").start();
        process.getInputStream().close();

        assertThat(process.getErrorStream()).isEmpty();
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void aFullDiskUnderStandardOutputIsAnError() throws Exception {
        File full = new File("/dev/full");
        assumeTrue(full.exists());

        Run run = Run.finish(Run.process("--version").redirectOutput(full).start());

        assertThat(run.err())
                .startsWith("marquetry: cannot write to standard output")
                .hasLineCount(1);
        assertThat(run.status()).isEqualTo(1);
    }
}
