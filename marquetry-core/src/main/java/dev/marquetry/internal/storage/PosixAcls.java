package dev.marquetry.internal.storage;

import dev.marquetry.internal.failure.Failure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Access control lists on Unix, which Java can neither see nor set. They cannot be ignored: a file with one shows the
 * list's mask as its group bits, so copying its mode alone may let the whole group in.
 */
final class PosixAcls {
    private static final String LS = "/bin/ls";
    private static final String GETFACL = "/usr/bin/getfacl";
    /** Keeps a command line of long paths inside the argument space of Linux and macOS. */
    private static final int FILES_PER_CALL = 400;
    /** Where {@code ls -l} marks a list: just after the type and the nine permission letters. */
    private static final int MARK_COLUMN = 10;

    private PosixAcls() {}

    /** Whether any of the files has a list, as far as the system's {@code ls} tells. */
    static boolean anyAmong(List<String> locations) throws IOException {
        return Files.isExecutable(Path.of(LS))
                && describe(List.of(LS, "-ndqL", "--"), locations, "\n").stream()
                        .anyMatch(line -> line.startsWith("+", MARK_COLUMN));
    }

    /** Whether the files are known to have one and the same list. For several, only {@code getfacl} can tell. */
    static boolean alike(List<String> locations) throws IOException {
        return locations.size() == 1
                || (Files.isExecutable(Path.of(GETFACL))
                        && Set.copyOf(describe(List.of(GETFACL, "-cnp", "--"), locations, "\n\n"))
                                        .size()
                                == 1);
    }

    /** What a program prints about each file. */
    private static List<String> describe(List<String> program, List<String> locations, String separator)
            throws IOException {
        List<String> descriptions = new ArrayList<>();
        for (int from = 0; from < locations.size(); from += FILES_PER_CALL) {
            List<String> command = new ArrayList<>(program);
            command.addAll(locations.subList(from, Math.min(locations.size(), from + FILES_PER_CALL)));
            descriptions.addAll(List.of(run(command).strip().split(separator, -1)));
        }
        return descriptions;
    }

    /** Makes a file's mode and list those of another. Needs GNU {@code cp}. */
    static void copy(String from, String to) throws IOException {
        run(List.of("/bin/cp", "--attributes-only", "--preserve=mode", "--", from, to));
    }

    private static String run(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw new IOException(command.get(0) + " failed: "
                        + output.lines().findFirst().orElse(""));
            }
            return output;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.cancelled();
        } finally {
            process.destroy();
        }
    }
}
