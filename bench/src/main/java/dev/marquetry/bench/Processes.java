package dev.marquetry.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs child processes. One that cannot start or exits with an error is a {@link BenchFailure}. */
final class Processes {
    /** The file in the scratch folder that receives a measured process's standard output. */
    static final String STANDARD_OUTPUT = "stdout";

    /** A process that has ended well, with what it wrote to standard output. */
    record Finished(double seconds, long peakBytes, String printed) {}

    private Processes() {}

    /** Returns what the command printed. Its standard error is passed on. */
    static String run(String... command) throws IOException, InterruptedException {
        Process process = start(new ProcessBuilder(command).redirectError(Redirect.INHERIT));
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status = process.waitFor();
        if (status != 0) {
            throw new BenchFailure(command[0] + " exited with status " + status);
        }
        return printed.strip();
    }

    /**
     * Runs the command under GNU time, which passes on the kernel's own high-water mark of resident memory. Sampling
     * the process would miss short peaks and take CPU from it.
     */
    static Finished measure(List<String> command, Path scratch) throws IOException, InterruptedException {
        Path peakKibibytes = scratch.resolve("peak");
        Path printed = scratch.resolve(STANDARD_OUTPUT);
        Path errors = scratch.resolve("stderr");
        List<String> timed = new ArrayList<>(List.of("time", "--format=%M", "--output=" + peakKibibytes));
        timed.addAll(command);
        ProcessBuilder builder =
                new ProcessBuilder(timed).redirectOutput(printed.toFile()).redirectError(errors.toFile());

        long start = System.nanoTime();
        int status = start(builder).waitFor();
        double seconds = (System.nanoTime() - start) / 1e9;

        if (status != 0) {
            System.err.writeBytes(Files.readAllBytes(errors));
            throw new BenchFailure("exited with status " + status);
        }
        long peakBytes = Long.parseLong(Files.readString(peakKibibytes).strip()) * 1024;
        return new Finished(seconds, peakBytes, Files.readString(printed));
    }

    private static Process start(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new BenchFailure(e.getMessage() + "; bench/README.md lists what the benchmarks need");
        }
    }
}
