package dev.marquetry.cli;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The subcommands. Only the one that is invoked is loaded and built. */
enum Commands {
    SORT("Order rows by one or more keys."),
    COMPACT("Rewrite into well-sized files and row groups, keeping the order.");

    private final String summary;

    Commands(String summary) {
        this.summary = summary;
    }

    static @Nullable Commands named(String word) {
        for (Commands command : values()) {
            if (command.word().equals(word)) {
                return command;
            }
        }
        return null;
    }

    Command declare(Syntax syntax) {
        return switch (this) {
            case SORT -> new SortCommand(syntax);
            case COMPACT -> new CompactCommand(syntax);
        };
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    String summary() {
        return summary;
    }
}
