package dev.marquetry.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Looks for what a job may leave behind: files, descriptors and threads. */
final class Leftovers {
    private Leftovers() {}

    /** The folder holds just these names, nothing in it is open, and nothing is staged for it beside it. */
    static void assertNone(Path folder, String... names) {
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(names);
        assertThat(folder.getParent().toFile().list())
                .noneMatch(name -> name.startsWith(".marquetry-" + folder.getFileName()));
        assertThat(openFiles())
                .noneMatch(file -> file.toString().contains(folder.getFileName().toString()));
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("marquetry-"));
    }

    /** Empty where the system does not list them. */
    private static List<Path> openFiles() {
        List<Path> files = new ArrayList<>();
        File[] descriptors = new File("/proc/self/fd").listFiles();
        for (File descriptor : descriptors == null ? new File[0] : descriptors) {
            try {
                files.add(Files.readSymbolicLink(descriptor.toPath()));
            } catch (IOException closedSinceListing) {
                // The listing's own descriptor is one of these.
            }
        }
        return files;
    }
}
