package dev.marquetry.cli;

import dev.marquetry.CancelledException;
import dev.marquetry.MarquetryException;
import dev.marquetry.UsageException;
import java.util.Arrays;

/** One run of the program: it finds the command, runs it, and turns any failure into one line and a status. */
final class Invocation {
    static final String INTERRUPTED = "interrupted by Ctrl-C or a termination signal";

    private final Console console;

    Invocation(Console console) {
        this.console = console;
    }

    ExitStatus run(String... arguments) {
        try {
            ExitStatus status = dispatch(arguments);
            return console.finishOutput() ? status : ExitStatus.FAILED;
        } catch (RuntimeException | Error failure) {
            console.finishOutput();
            console.error(describe(failure));
            console.trace(failure);
            return failure instanceof UsageException ? ExitStatus.WRONG_USAGE : ExitStatus.FAILED;
        }
    }

    private ExitStatus dispatch(String[] arguments) {
        Commands named = arguments.length == 0 || arguments[0].startsWith("-") ? null : Commands.named(arguments[0]);
        Syntax syntax = named == null
                ? new Syntax("marquetry", "Rewrites Parquet data into the layout that makes it quick to query.")
                : new Syntax("marquetry " + named.word(), named.summary());
        Command command = named == null ? new Overview(syntax) : named.declare(syntax);
        syntax.parse(Arrays.copyOfRange(arguments, named == null ? 0 : 1, arguments.length));
        if (syntax.wantsHelp()) {
            console.print(syntax.help());
            return ExitStatus.DONE;
        }
        console.setVerbose(syntax.isVerbose());
        return command.run(console);
    }

    static String describe(Throwable failure) {
        if (failure instanceof CancelledException && Thread.currentThread().isInterrupted()) {
            return INTERRUPTED + "; the job stopped and cleaned up";
        }
        if (failure instanceof MarquetryException) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof OutOfMemoryError) {
            return "out of memory (" + failure.getMessage() + "); run with more --memory or fewer --threads";
        }
        return "internal error (" + failure + "); please report it, with the stack trace that --verbose prints";
    }
}
