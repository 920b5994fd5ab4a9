package dev.marquetry.cli;

import dev.marquetry.Inspection;
import dev.marquetry.Job;
import java.util.List;
import java.util.Map;

/** {@code marquetry inspect}. */
final class InspectCommand implements Command {
    /** The columns whose ranges a page shows besides the chosen one. */
    private static final int PAGE_RANGES = 16;

    private final Option column;
    private final Option html;
    private final InputOptions input;
    private final ResourceOptions resources;
    private final ReportOptions report;

    InspectCommand(Syntax syntax) {
        syntax.usage(
                "INPUT...",
                "marquetry inspect events/",
                "marquetry inspect events/ --column ts --where \"ts >= '2026-01-01'\"",
                "marquetry inspect events/ --html events.html");
        column = syntax.option(
                "NAME", "Show a column's size, encodings and nulls, and how its row groups overlap.", "--column");
        html = syntax.option("FILE", "Also write the report as one self-contained page, with charts.", "--html");
        input = new InputOptions(syntax);
        resources = new ResourceOptions(syntax);
        report = new ReportOptions(syntax);
    }

    @Override
    public ExitStatus run(Console console) {
        Job job = resources.apply(input.read(), console);
        PageFile page = html.isGiven() ? html.read(PageFile::new) : null;
        List<String> named = column.texts();
        int others = page == null ? 0 : PAGE_RANGES;
        Inspection found = report.withProgress(console, job, ready -> ready.inspect(named, others));
        List<Advice> advice = new Advisor(found, input.typed()).advise();
        if (page != null) {
            page.write(InspectionPage.of(found, input.typed(), advice), input.typed(), found.inputs());
        }
        if (report.wantsJson()) {
            console.print(InspectionJson.of(found, advice));
        } else if (!report.isQuiet()) {
            console.print(InspectionText.of(found, advice));
        }
        if (found.damaged().isEmpty()) {
            return ExitStatus.DONE;
        }
        Map.Entry<String, String> first = found.damaged().entrySet().iterator().next();
        int more = found.damaged().size() - 1;
        console.error(first.getKey() + ": " + first.getValue()
                + (more == 0 ? "" : " (and " + Text.count(more, "other damaged file") + ")"));
        return ExitStatus.FAILED;
    }
}
