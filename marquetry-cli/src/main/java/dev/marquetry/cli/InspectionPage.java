package dev.marquetry.cli;

import dev.marquetry.ColumnRanges;
import dev.marquetry.Inspection;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** An inspection as one HTML page, which has no script and refers to nothing outside itself. */
final class InspectionPage {
    private static final int SHOWN_COLUMNS = 20;
    private static final int SHOWN_PARTITIONS = 8;
    private static final int SHOWN_SCHEMAS = 20;

    /** Browsers are slow to lay out longer lists. */
    private static final int MOST_LINES = 5000;

    private static final double GOOD_LOOKUP_SHARE = 0.25;

    private final Html page = new Html();
    private final Inspection found;

    private InspectionPage(Inspection found) {
        this.found = found;
    }

    static String of(Inspection found, List<String> inputs, List<Advice> advice) {
        InspectionPage report = new InspectionPage(found);
        report.begin(inputs.get(0) + (inputs.size() > 1 ? " " + Facts.more(inputs.size() - 1, "input") : ""));
        report.problems();
        if (found.files() > 0) {
            report.layout();
            report.filter();
            report.columns();
            report.partitions();
            report.ranges();
            report.schemas();
        }
        report.advice(advice);
        return report.page.markup("</main></body></html>\n").toString();
    }

    private void begin(String title) {
        page.markup("""
                <!DOCTYPE html>
                <html lang="en"><head><meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                """);
        page.element("title", title + " · Marquetry").markup("<style>\n" + style() + "</style></head><body><main>\n");
        page.element("p", "brand", "marquetry inspect").element("h1", title).markup("<div class=\"totals\">");
        total(found.files(), "file");
        total(found.rows(), "row");
        total(found.rowGroups(), "row group");
        total(found.columns().size(), "column");
        page.markup("<p>").element("b", Facts.size(found.bytes())).markup(" on disk</p></div>\n");
    }

    private void total(long count, String noun) {
        page.markup("<p>")
                .element("b", Text.number(count))
                .text(" " + noun + (count == 1 ? "" : "s"))
                .markup("</p>");
    }

    private void problems() {
        List<String> damaged = new ArrayList<>();
        found.damaged().forEach((file, problem) -> damaged.add(file + ": " + problem));
        problems(Text.count(damaged.size(), "damaged file"), damaged, "file");
        problems("Conflicts, which a rewrite would refuse", found.conflicts(), "conflict");
    }

    private void problems(String heading, List<String> lines, String noun) {
        if (!lines.isEmpty()) {
            page.markup("<section class=\"problem\">").element("h2", heading);
            list(Facts.first(lines, MOST_LINES), lines.size(), noun);
            page.markup("</section>\n");
        }
    }

    private void layout() {
        page.markup("<section><h2>Layout</h2>");
        facts(Facts.ofLayout(found));
        page.markup("<div class=\"pair\"><div><h3>Files by size</h3>");
        Charts.histogram(page, found.fileBytes(), Facts::size, "file");
        page.markup("</div><div><h3>Row groups by rows</h3>");
        Charts.histogram(page, found.rowGroupRows(), rows -> Text.count(rows, "row"), "row group");
        page.markup("</div></div></section>\n");
    }

    private void filter() {
        if (found.filter().isPresent()) {
            page.markup("<section><h2>What the filter reads</h2>");
            facts(Facts.ofFilter(found.filter().get(), found));
            page.markup("</section>\n");
        }
    }

    private void columns() {
        List<Inspection.Column> ordered = Facts.largestFirst(found.columns(), Inspection.Column::bytes);
        page.markup("<section><h2>Bytes by column</h2>");
        if (ordered.size() > SHOWN_COLUMNS) {
            List<Charts.Bar> bars = new ArrayList<>();
            for (Inspection.Column column : ordered) {
                bars.add(new Charts.Bar(column.bytes(), column.name() + ": " + Facts.size(column.bytes())));
            }
            Charts.ranked(page, bars, "column");
        }
        columnTable(Facts.first(ordered, SHOWN_COLUMNS), ordered);
        if (ordered.size() > SHOWN_COLUMNS) {
            List<Inspection.Column> rest = ordered.subList(SHOWN_COLUMNS, ordered.size());
            page.markup("<details>")
                    .element(
                            "summary",
                            Text.count(rest.size(), "more column") + " in " + Facts.size(Facts.bytesOf(rest)));
            columnTable(Facts.first(rest, MOST_LINES), ordered);
            list(List.of(), rest.size() - MOST_LINES, "column");
            page.markup("</details>");
        }
        page.markup("</section>\n");
    }

    private void columnTable(List<Inspection.Column> shown, List<Inspection.Column> largestFirst) {
        long total = Facts.bytesOf(largestFirst);
        page.markup("<table>");
        for (Inspection.Column column : shown) {
            row(
                    column.name(),
                    column.type(),
                    column.bytes(),
                    largestFirst.get(0).bytes(),
                    total);
        }
        page.markup("</table>");
    }

    private void partitions() {
        if (found.partitions().isEmpty()) {
            return;
        }
        List<Inspection.Partition> ordered = Facts.largestFirst(found.partitions(), Inspection.Partition::bytes);
        page.markup("<section><h2>Partitions</h2>").element("p", "note", Facts.ofPartitions(found, ordered) + ".");
        if (ordered.size() > SHOWN_PARTITIONS) {
            List<Charts.Bar> bars = new ArrayList<>();
            for (Inspection.Partition partition : ordered) {
                bars.add(new Charts.Bar(
                        partition.bytes(), Facts.path(partition) + ": " + Facts.size(partition.bytes())));
            }
            Charts.ranked(page, bars, "partition");
        }
        page.markup("<table>");
        for (Inspection.Partition partition : Facts.first(ordered, SHOWN_PARTITIONS)) {
            String contents = Text.count(partition.rows(), "row") + ", " + Text.count(partition.files(), "file");
            row(
                    Facts.path(partition),
                    contents,
                    partition.bytes(),
                    ordered.get(0).bytes(),
                    found.bytes());
        }
        page.markup("</table></section>\n");
    }

    private void row(String name, String detail, long bytes, long largest, long total) {
        page.markup("<tr>").element("th", name).element("td", "detail", detail);
        Charts.share(page, (double) bytes / Math.max(1, largest));
        page.element("td", "size", Facts.size(bytes))
                .element("td", "part", Text.percent((double) bytes / Math.max(1, total)))
                .markup("</tr>\n");
    }

    private void ranges() {
        if (found.ranges().isEmpty()) {
            return;
        }
        page.markup("<section><h2>Range overlap</h2>")
                .element(
                        "p",
                        "note",
                        "Each line is a row group, from its least value to its greatest. Filters skip well where the"
                                + " lines form a diagonal. The figure is the share of row groups that a lookup of one"
                                + " value reads.");
        for (ColumnRanges ranges : found.ranges()) {
            if (ranges.chosen()) {
                page.markup("<div class=\"pair\">");
                figure(ranges);
                facts(Facts.ofColumn(ranges, found));
                page.markup("</div>");
            }
        }
        page.markup("<div class=\"grid\">");
        for (ColumnRanges ranges : found.ranges()) {
            if (!ranges.chosen()) {
                figure(ranges);
            }
        }
        page.markup("</div>");
        if (found.ranges().size() < found.columns().size()) {
            page.element(
                    "p",
                    "note",
                    found.ranges().size() + " of " + Text.count(found.columns().size(), "column")
                            + " shown; choose others with --column or --columns.");
        }
        page.markup("</section>\n");
    }

    private void figure(ColumnRanges ranges) {
        page.markup(ranges.lookupShare() <= GOOD_LOOKUP_SHARE ? "<figure class=\"good\">" : "<figure>");
        page.markup("<figcaption>")
                .element("span", ranges.column().name())
                .element("b", Text.percent(ranges.lookupShare()))
                .markup("</figcaption>");
        Charts.ranges(page, ranges);
        page.markup("</figure>\n");
    }

    private void schemas() {
        List<Inspection.Schema> schemas = found.schemas();
        page.markup("<section>")
                .element(
                        "h2",
                        schemas.size() == 1
                                ? "One schema"
                                : Text.number(schemas.size()) + " schemas, each compared with the first");
        for (Inspection.Schema schema : Facts.first(schemas, SHOWN_SCHEMAS)) {
            page.element("p", Facts.ofSchema(schema));
            list(schema.differences(), schema.differenceCount(), "difference");
        }
        list(List.of(), schemas.size() - SHOWN_SCHEMAS, "schema");
        page.markup("</section>\n");
    }

    private void advice(List<Advice> all) {
        if (!all.isEmpty()) {
            page.markup("<section><h2>Advice</h2>");
            for (Advice advice : all) {
                page.element("p", advice.reason());
                if (advice.endsRunIn(all)) {
                    page.element("pre", advice.command());
                }
            }
            page.markup("</section>\n");
        }
    }

    private void facts(List<Facts.Fact> facts) {
        page.markup("<dl>");
        for (Facts.Fact fact : facts) {
            page.element("dt", fact.label()).element("dd", fact.text());
        }
        page.markup("</dl>");
    }

    private void list(List<String> shown, int total, String noun) {
        if (total > 0) {
            page.markup("<ul>");
            for (String item : shown) {
                page.element("li", item);
            }
            if (total > shown.size()) {
                page.element("li", Facts.more(total - shown.size(), noun));
            }
            page.markup("</ul>");
        }
    }

    private static String style() {
        try (InputStream in = Objects.requireNonNull(InspectionPage.class.getResourceAsStream("inspection.css"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
