package dev.marquetry.cli;

import dev.marquetry.UsageException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.List;

/** The input {@code -}: an Arrow IPC stream that another program pipes in. */
final class StandardInput {
    private static final String NAME = "-";

    private StandardInput() {}

    /** Whether it is the input of a command that can take it. */
    static boolean isChosen(List<String> inputs) {
        if (inputs.contains(NAME) && inputs.size() > 1) {
            throw new UsageException("- is an Arrow stream on standard input, and cannot be read with other inputs");
        }
        return inputs.contains(NAME);
    }

    /** For a command that needs files. */
    static void refuseAmong(List<String> inputs) {
        if (inputs.contains(NAME)) {
            throw new UsageException("- is an Arrow stream on standard input, which only sort, partition and compact"
                    + " read, and not with --dry-run. Give a Parquet file or a folder");
        }
    }

    /** Through a channel, so that Ctrl-C ends a read that is waiting. */
    static InputStream open() {
        if (Launch.inputIsTerminal()) {
            throw new UsageException(
                    "- is an Arrow stream on standard input, but that is a terminal. Pipe a stream in");
        }
        return Channels.newInputStream(new FileInputStream(FileDescriptor.in).getChannel());
    }
}
