package dev.marquetry.cli;

/** One subcommand. Its constructor declares its options on a {@link Syntax}; it runs once they are parsed. */
interface Command {
    ExitStatus run(Console console);
}
