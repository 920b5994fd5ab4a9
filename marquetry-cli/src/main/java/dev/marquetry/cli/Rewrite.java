package dev.marquetry.cli;

import dev.marquetry.DryRun;
import dev.marquetry.Job;
import dev.marquetry.Marquetry;
import dev.marquetry.Result;
import java.util.function.UnaryOperator;

/** What the commands that write data share: all their options but the keys, and their report. */
final class Rewrite {
    private final OutputOptions output;
    private final InputOptions input;
    private final ResourceOptions resources;
    private final ReportOptions report;

    Rewrite(Syntax syntax) {
        output = new OutputOptions(syntax);
        input = new InputOptions(
                syntax,
                syntax.operands(
                        "INPUT",
                        "A Parquet file, a folder, a glob, @FILE with one of these a line, or - for an Arrow IPC stream"
                                + " on standard input."));
        resources = new ResourceOptions(syntax);
        report = new ReportOptions(syntax);
    }

    /**
     * @param verb what the summary says was done
     * @param ownOptions sets the command's own options
     */
    ExitStatus run(Console console, String verb, UnaryOperator<Job> ownOptions) {
        boolean piped = !output.isDryRun() && StandardInput.isChosen(input.typed());
        Job source = piped ? input.choose(Marquetry.write()) : input.read();
        Job job = resources.apply(output.apply(ownOptions.apply(source)), console);
        if (output.isDryRun()) {
            DryRun plan = report.withProgress(console, job, ready -> ready.dryRun(output.output()));
            console.print(
                    report.wantsJson()
                            ? Json.line(json -> DryRunReport.json(plan, json))
                            : DryRunReport.text(plan, output.output()));
            return ExitStatus.DONE;
        }
        Result result = report.withProgress(
                console,
                job,
                ready -> piped
                        ? ready.writeArrowStream(StandardInput.open(), output.output())
                        : ready.writeTo(output.output()));
        ResultText.details(result, console);
        for (String note : result.notes()) {
            console.message("note: " + note);
        }
        if (!report.isQuiet()) {
            console.message(ResultText.summary(result, verb, piped, output.output()));
        }
        if (report.wantsJson()) {
            console.print(ResultJson.of(result));
        }
        return ExitStatus.DONE;
    }
}
