package dev.marquetry.cli;

import dev.marquetry.Marquetry;

/** What runs when no command is named: the version, or the list of commands. */
final class Overview implements Command {
    private final Syntax syntax;
    private final Option version;

    Overview(Syntax syntax) {
        this.syntax = syntax;
        syntax.usage(
                "COMMAND",
                "marquetry sort events.parquet --by country,ts -o sorted.parquet",
                "marquetry compact small-files/ -o events.parquet",
                "marquetry sort --help");
        version = syntax.flag("Show the version.", "-V", "--version");
        for (Commands command : Commands.values()) {
            syntax.listCommand(command.word(), command.summary());
        }
    }

    @Override
    public ExitStatus run(Console console) {
        if (version.isSet()) {
            console.print("marquetry " + Marquetry.version() + "\n");
            return ExitStatus.DONE;
        }
        syntax.help().lines().forEach(console::message);
        return ExitStatus.WRONG_USAGE;
    }
}
