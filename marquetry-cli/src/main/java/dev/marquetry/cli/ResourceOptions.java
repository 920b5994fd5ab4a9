package dev.marquetry.cli;

import dev.marquetry.Job;
import dev.marquetry.Size;
import dev.marquetry.UsageException;
import java.nio.file.Path;

/** The options that bound what a job takes of the machine. The launcher has already sized the JVM from the first two. */
final class ResourceOptions {
    private static final Size LEAST_MEMORY = Size.megabytes(256);

    private final Option memory;
    private final Option threads;
    private final Option tempDirectory;

    ResourceOptions(Syntax syntax) {
        memory = syntax.option(
                "SIZE",
                "The peak memory of the whole process, such as 1GB; at least 256MB. Default: half of what the machine"
                        + " or container has.",
                "--memory");
        threads = syntax.option("N", "The most threads that work at once. Default: one a core.", "--threads");
        tempDirectory = syntax.option(
                "FOLDER", "Where to spill. Default: beside a local output, else the system's.", "--temp-dir");
    }

    Job apply(Job job, Console console) {
        Size budget = Launch.budget(memory.isGiven() ? memory.read(ResourceOptions::limit) : Launch.processMemory());
        console.detail("memory: " + Launch.processMemory() + " for the process, " + budget + " of it for buffers");
        job = threads.apply(job.memory(budget), (next, text) -> next.threads(Option.number(text)));
        return console.place(tempDirectory.apply(job, (next, text) -> next.tempDirectory(Path.of(text))));
    }

    private static Size limit(String text) {
        Size limit = Size.parse(text);
        if (limit.bytes() < LEAST_MEMORY.bytes()) {
            throw new UsageException(text + " is too little for the whole process; give at least 256MB");
        }
        return limit;
    }
}
