package dev.marquetry.cli;

import dev.marquetry.Cluster;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The entry point of the process. */
public final class Main {
    private Main() {}

    /** Runs one command and exits with its status. */
    public static void main(String[] arguments) {
        Console console = open(null);
        StopOnSignal signals = StopOnSignal.install(console);
        signals.exit(new Invocation(console).run(arguments));
    }

    /**
     * Runs one command on a cluster. It exits only if the command fails, since a cluster manager may take any exit of
     * the driver for a failure.
     *
     * @param cluster is asked only once the arguments are accepted
     * @param stop runs when the command has ended
     */
    public static void runOn(Supplier<Cluster> cluster, Runnable stop, String[] arguments) {
        Console console = open(cluster);
        StopOnSignal signals = StopOnSignal.install(console);
        ExitStatus status = new Invocation(console).run(arguments);
        stop.run();
        if (status != ExitStatus.DONE) {
            signals.exit(status);
        } else {
            signals.remove(status);
        }
    }

    private static Console open(@Nullable Supplier<Cluster> cluster) {
        // Picocli would load and register converters for these packages; options here are read as text.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time|nio)\\..*");
        // Its search for Groovy would open every jar on the class path.
        System.setProperty("picocli.disable.closures", "true");
        Console console = new Console(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Launch.terminalColumns());
        console.setCluster(cluster);
        return console;
    }
}
