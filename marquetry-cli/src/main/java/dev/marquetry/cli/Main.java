package dev.marquetry.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;

/** The entry point of the process. */
public final class Main {
    private Main() {}

    /** Runs one command and exits with its status. */
    public static void main(String[] arguments) {
        // Picocli would load and register converters for these packages; options here are read as text.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time|nio)\\..*");
        Console console = new Console(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Launch.terminalColumns());
        StopOnSignal signals = StopOnSignal.install(console);
        signals.exit(new Invocation(console).run(arguments));
    }
}
