package dev.marquetry.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where a run finds its programs and keeps its files.
 *
 * @param data holds the inputs, which outlive the run
 * @param scratch holds everything else, on the same disk
 */
record Workspace(Path checkout, String python, Path data, Path scratch) {
    /** Makes a private scratch folder, which goes when the JVM ends, by an interrupt too. */
    static Workspace open(Path checkout, String python, Path data) throws IOException {
        Path folder = Files.createDirectories(data).toAbsolutePath();
        Path scratch = Files.createDirectory(
                Files.createTempDirectory(folder, "scratch-").resolve("run"));
        Workspace workspace = new Workspace(checkout, python, folder, scratch);
        Runtime.getRuntime().addShutdownHook(new Thread(workspace::abandon));
        return workspace;
    }

    String launcher() {
        return checkout.resolve("marquetry").toString();
    }

    /** Empties the scratch folder. */
    void clear() throws IOException {
        FileTrees.delete(scratch);
        Files.createDirectory(scratch);
    }

    /** Otherwise a run would pay for writing back the last one's output, or for the input that it evicted. */
    void settle(Path input) throws IOException, InterruptedException {
        clear();
        Processes.run("sync");
        FileTrees.readIntoPageCache(input);
    }

    /** Where an output waits for its check, while the scratch folder serves other runs. */
    Path shelf() {
        return scratch.resolveSibling("shelf");
    }

    private void abandon() {
        for (ProcessHandle child : ProcessHandle.current().descendants().toList()) {
            child.destroyForcibly();
        }
        try {
            FileTrees.delete(scratch.resolve("..").normalize());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
