package dev.marquetry.cli;

import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import java.util.List;

/** The inputs, and the options that choose what is read of them. */
final class InputOptions {
    private final Option inputs;
    private final Option columns;
    private final Option where;
    private final Option sourceColumn;

    InputOptions(Syntax syntax) {
        this(syntax, syntax.operands("INPUT", "A Parquet file, a folder, a glob, or @FILE with one of these a line."));
    }

    /** For a command that declares its inputs in its own way. */
    InputOptions(Syntax syntax, Option inputs) {
        this.inputs = inputs;
        columns = syntax.option(
                "COLUMNS",
                "The columns to keep: names, patterns such as 'user_*', and exclusions such as '!name'.",
                "--columns");
        where = syntax.option("CONDITION", "Keep only the rows for which this SQL condition is true.", "--where");
        sourceColumn = syntax.option("NAME", "Add a column that holds each row's input file.", "--source-column");
    }

    List<String> typed() {
        return inputs.texts();
    }

    Job read() {
        StandardInput.refuseAmong(inputs.texts());
        return choose(Marquetry.read(inputs.texts()));
    }

    /** Adds the choice of columns and rows. */
    Job choose(Job job) {
        job = columns.apply(job, Job::columns);
        job = where.apply(job, Job::where);
        return sourceColumn.apply(job, Job::sourceColumn);
    }
}
