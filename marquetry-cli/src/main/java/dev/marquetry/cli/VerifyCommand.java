package dev.marquetry.cli;

import com.google.gson.stream.JsonWriter;
import dev.marquetry.Finding;
import dev.marquetry.Job;
import dev.marquetry.SortKey;
import dev.marquetry.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** {@code marquetry verify}. */
final class VerifyCommand implements Command {
    /** The lines for one kind of finding, unless the user asks for all. */
    private static final int MOST_LINES = 5;

    private final Option after;
    private final Option keys;
    private final Option strict;
    private final InputOptions input;
    private final ResourceOptions resources;
    private final ReportOptions report;

    VerifyCommand(Syntax syntax) {
        syntax.usage(
                "BEFORE AFTER [--sorted-by KEYS]",
                "marquetry verify events.parquet sorted.parquet --sorted-by country,ts:desc",
                "marquetry verify events/ recent/ --where 'year >= 2025' --json");
        Option before = syntax.operand(
                "BEFORE",
                "The original: a Parquet file, a folder, a glob or @FILE. --columns and --where apply to it.");
        after = syntax.operand("AFTER", "Its rewrite, in any of the same forms.");
        keys = syntax.option("KEYS", "Check that AFTER is in this order, within each partition.", "--sorted-by");
        strict = syntax.flag("Fail also if the same values are stored in another way.", "--strict");
        input = new InputOptions(syntax, before);
        resources = new ResourceOptions(syntax);
        report = new ReportOptions(syntax);
    }

    @Override
    public ExitStatus run(Console console) {
        StandardInput.refuseAmong(List.of(after.text()));
        Job job = keys.apply(resources.apply(input.read(), console), (next, text) -> next.sortBy(SortKey.parse(text)));
        Verdict verdict = report.withProgress(console, job, ready -> ready.verifyAgainst(after.text()));
        boolean passed = verdict.passed()
                && (!strict.isSet()
                        || verdict.findings(Finding.Kind.REPRESENTATION).isEmpty());
        if (report.wantsJson()) {
            console.print(Json.line(json -> write(verdict, passed, json)));
        } else if (!passed || !report.isQuiet()) {
            for (Finding.Kind kind : Finding.Kind.values()) {
                list(verdict.findings(kind), console);
            }
            console.print(summary(verdict, passed) + "\n");
        }
        return passed ? ExitStatus.DONE : ExitStatus.FAILED;
    }

    private static void list(List<Finding> findings, Console console) {
        for (Finding finding : findings.subList(0, Math.min(MOST_LINES, findings.size()))) {
            console.print(word(finding) + ": " + Text.escape(finding.message()) + "\n");
        }
        if (findings.size() > MOST_LINES) {
            console.print(word(findings.get(0)) + ": and " + Text.number(findings.size() - MOST_LINES)
                    + " more, which --json lists\n");
        }
    }

    private String summary(Verdict verdict, boolean passed) {
        if (!verdict.findings(Finding.Kind.ROWS).isEmpty()) {
            return "Failed: the rows differ";
        }
        String same =
                "the same " + Text.count(verdict.rowsAfter(), "row") + " in " + Text.count(verdict.columns(), "column");
        // Where all passed, a note about no column says that part of the order was not checked.
        boolean ordered = keys.isGiven()
                && verdict.findings(Finding.Kind.NOTE).stream()
                        .allMatch(note -> note.column().isPresent());
        return passed
                ? "Passed: " + same + (ordered ? ", in order" : "") + ", with true statistics and indexes"
                : "Failed, though with " + same;
    }

    private static void write(Verdict verdict, boolean passed, JsonWriter json) throws IOException {
        json.beginObject();
        json.name("passed").value(passed);
        json.name("rows_before").value(verdict.rowsBefore());
        json.name("rows_after").value(verdict.rowsAfter());
        json.name("columns").value(verdict.columns());
        json.name("findings").beginArray();
        for (Finding finding : verdict.findings()) {
            json.beginObject();
            json.name("kind").value(word(finding));
            json.name("column").value(finding.column().orElse(null));
            json.name("message").value(finding.message());
            json.endObject();
        }
        json.endArray();
        json.endObject();
    }

    private static String word(Finding finding) {
        return finding.kind().name().toLowerCase(Locale.ROOT);
    }
}
