package dev.marquetry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A finished run of the command. */
record Run(int status, String out, String err) {
    static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
    static final Path SAMPLE = CHECKOUT.resolve("samples/lineitem.parquet");

    /** Runs the command in this JVM. */
    static Run of(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        ExitStatus status =
                new Invocation(new Console(out, err, 0)).run(texts(arguments).toArray(String[]::new));
        return new Run(status.code(), out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Prepares the command as a process of its own. */
    static ProcessBuilder process(Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(texts(arguments));
        return new ProcessBuilder(command);
    }

    /** Waits for a process that writes little to standard error. */
    static Run finish(Process process) throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, err);
    }

    private static List<String> texts(Object... arguments) {
        return List.of(arguments).stream().map(Object::toString).toList();
    }
}
