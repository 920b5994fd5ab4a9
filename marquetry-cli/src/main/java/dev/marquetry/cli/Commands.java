package dev.marquetry.cli;

import dev.marquetry.UsageException;
import java.util.Locale;
import java.util.StringJoiner;

/** The subcommands. Only the one that is invoked is loaded and built. */
enum Commands {
    SORT("Order rows by one or more keys."),
    PARTITION("Split into key=value folders, one file a partition."),
    COMPACT("Rewrite into well-sized files and row groups, keeping the order."),
    INSPECT("Show a dataset's layout, and what a rewrite would gain."),
    HEAD("Show the first rows."),
    VERIFY("Check that a rewrite, by any tool, has the same rows and true statistics.");

    private final String summary;

    Commands(String summary) {
        this.summary = summary;
    }

    static Commands named(String word) {
        StringJoiner known = new StringJoiner(", ");
        for (Commands command : values()) {
            if (command.word().equals(word)) {
                return command;
            }
            known.add(command.word());
        }
        throw new UsageException("there is no command '" + word + "'; use one of " + known);
    }

    Command declare(Syntax syntax) {
        return switch (this) {
            case SORT -> new SortCommand(syntax);
            case PARTITION -> new PartitionCommand(syntax);
            case COMPACT -> new CompactCommand(syntax);
            case INSPECT -> new InspectCommand(syntax);
            case HEAD -> new HeadCommand(syntax);
            case VERIFY -> new VerifyCommand(syntax);
        };
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    String summary() {
        return summary;
    }
}
