package dev.marquetry.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.marquetry.Cluster;
import dev.marquetry.Job;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Standard output, for results, and standard error, for progress and messages. Messages are escaped here. Standard
 * error may be written from any thread.
 */
final class Console {
    private static final String ERASE_TO_END = "\033[K";

    private final OutputStream outStream;
    private final Writer out;
    private final PrintStream err;
    private final int terminalColumns;
    private @Nullable IOException outFailure;
    private @Nullable Supplier<Cluster> cluster;
    private boolean verbose;
    private boolean statusShown;

    Console(OutputStream out, OutputStream err, int terminalColumns) {
        this.outStream = out;
        this.out = new OutputStreamWriter(out, UTF_8);
        this.err = new PrintStream(err, true, UTF_8);
        this.terminalColumns = terminalColumns;
    }

    /** The width of the terminal on standard error, or 0 if there is none. */
    int terminalColumns() {
        return terminalColumns;
    }

    void setCluster(@Nullable Supplier<Cluster> cluster) {
        this.cluster = cluster;
    }

    /** A job on the cluster that this console drives, if it drives one. */
    Job place(Job job) {
        return cluster == null ? job : job.on(cluster.get());
    }

    void setVerbose(boolean verbose) {
        this.verbose = verbose;
    }

    /** Writes to standard output, as it is. Returns false once that has failed, so that long output can stop. */
    boolean print(String text) {
        try {
            if (outFailure == null) {
                out.write(text);
            }
        } catch (IOException e) {
            outFailure = e;
        }
        return outFailure == null;
    }

    /** Flushes standard output. Returns false, having said why, if output was lost that a reader wanted. */
    boolean finishOutput() {
        try {
            if (outFailure == null) {
                out.flush();
            }
        } catch (IOException e) {
            outFailure = e;
        }
        if (outFailure == null || isPipe()) {
            return true;
        }
        error("cannot write to standard output: " + outFailure.getMessage());
        return false;
    }

    /** A pipe has no position, and fails only when its reader has had enough. The error's text depends on the locale. */
    private boolean isPipe() {
        try {
            return outStream instanceof FileOutputStream file
                    && file.getChannel().position() < 0;
        } catch (IOException e) {
            return true;
        }
    }

    /** Shows one line on standard error. */
    synchronized void message(String line) {
        clearStatus();
        err.print(Text.escape(line) + "\n");
    }

    void error(String line) {
        message("marquetry: " + line);
    }

    /** A message for {@code --verbose}. */
    void detail(String line) {
        if (verbose) {
            message(line);
        }
    }

    /** A stack trace for {@code --verbose}. */
    void trace(Throwable failure) {
        if (verbose) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            trace.toString().replace("\t", "    ").lines().forEach(this::message);
        }
    }

    /** Shows a line on the terminal until the next line takes its place. */
    synchronized void status(String line) {
        err.print("\r" + line + ERASE_TO_END);
        statusShown = true;
    }

    synchronized void clearStatus() {
        if (statusShown) {
            err.print("\r" + ERASE_TO_END);
            statusShown = false;
        }
    }
}
