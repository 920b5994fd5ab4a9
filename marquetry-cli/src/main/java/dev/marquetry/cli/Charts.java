package dev.marquetry.cli;

import dev.marquetry.ColumnRanges;
import dev.marquetry.Spread;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** The pictures of an inspection's page: inline SVG that stretches with the page, between labels that do not. */
final class Charts {
    private static final int MOST_BARS = 120;
    private static final int LEAST_SLOTS = 8;
    private static final int HISTOGRAM_SLOTS = 32;
    private static final int RANGE_LINES = 32;

    /** The least length of a mark, so that it can be seen. */
    private static final double HAIR = 0.012;

    private static final double FILL = 0.82;
    private static final double LINE_FILL = 0.67;

    /** One bar. */
    record Bar(long size, String tip) {}

    private Charts() {}

    /** A bar that lies in a table's cell. */
    static void share(Html page, double fraction) {
        page.markup("<td class=\"share\"><svg aria-hidden=\"true\">")
                .rectangle(0, 0, fraction, 1, "")
                .markup("</svg></td>");
    }

    /** Upright bars, the largest first. Of many, those at even ranks stand for the rest. */
    static void ranked(Html page, List<Bar> largestFirst, String noun) {
        long largest = largestFirst.get(0).size();
        long smallest = largestFirst.get(largestFirst.size() - 1).size();
        upright(page, Facts.evenly(largestFirst, MOST_BARS), Text.count(largestFirst.size(), noun) + " by size");
        axis(page, "largest, " + Facts.size(largest), "smallest, " + Facts.size(smallest));
    }

    /** How many things have each size, on a scale of doublings that spans at least four of them. */
    static void histogram(Html page, Spread spread, LongFunction<String> format, String noun) {
        double margin = Math.max(0.2, (4 - log(spread.max()) + log(spread.min())) / 2);
        double low = Math.max(0, log(spread.min()) - margin);
        double step = (log(spread.max()) + margin - low) / HISTOGRAM_SLOTS;
        long[] counts = new long[HISTOGRAM_SLOTS];
        for (Map.Entry<Long, Long> bucket : spread.histogram().entrySet()) {
            counts[(int) Math.max(0, Math.min(HISTOGRAM_SLOTS - 1, (log(bucket.getKey()) - low) / step))] +=
                    bucket.getValue();
        }
        List<Bar> bars = new ArrayList<>();
        for (int slot = 0; slot < HISTOGRAM_SLOTS; slot++) {
            String size = format.apply(power(low + (slot + 0.5) * step));
            bars.add(new Bar(counts[slot], Text.count(counts[slot], noun) + " of about " + size));
        }
        upright(page, bars, "The number of " + noun + "s of each size");
        axis(
                page,
                format.apply(power(low)),
                format.apply(power(low + step * HISTOGRAM_SLOTS / 2)),
                format.apply(power(low + step * HISTOGRAM_SLOTS)));
    }

    /** A line for each row group, from its least value to its greatest. Sorted data makes a diagonal. */
    static void ranges(Html page, ColumnRanges ranges) {
        List<ColumnRanges.Range> shown = Facts.evenly(ranges.ranges(), RANGE_LINES);
        if (shown.isEmpty()) {
            page.element("p", "plot none", "No usable statistics");
            return;
        }
        begin(page, "The range of each row group");
        for (int i = 0; i < shown.size(); i++) {
            ColumnRanges.Range range = shown.get(i);
            double width = Math.max(HAIR, range.to() - range.from());
            page.rectangle(
                    Math.min(range.from(), 1 - width),
                    (double) i / shown.size(),
                    width,
                    LINE_FILL / shown.size(),
                    "Row group " + Text.number(range.rowGroup()));
        }
        page.markup("</svg>");
        axis(page, Facts.value(ranges.min()), Facts.value(ranges.max()));
    }

    private static void upright(Html page, List<Bar> bars, String description) {
        long largest = 1;
        for (Bar bar : bars) {
            largest = Math.max(largest, bar.size());
        }
        int slots = Math.max(LEAST_SLOTS, bars.size());
        begin(page, description);
        for (int i = 0; i < bars.size(); i++) {
            Bar bar = bars.get(i);
            if (bar.size() > 0) {
                double height = Math.max(HAIR, (double) bar.size() / largest);
                page.rectangle((i + 0.5) / bars.size() - FILL / slots / 2, 1 - height, FILL / slots, height, bar.tip());
            }
        }
        page.markup("</svg>");
    }

    private static void begin(Html page, String description) {
        page.markup("<svg class=\"plot\" role=\"img\" aria-label=\"")
                .text(description)
                .markup("\">");
    }

    private static void axis(Html page, String... labels) {
        page.markup("<div class=\"axis\">");
        for (String label : labels) {
            page.element("span", label);
        }
        page.markup("</div>");
    }

    private static double log(long size) {
        return Math.log((double) Math.max(1, size)) / Math.log(2);
    }

    /** Rounded to two digits, since it only labels a scale. */
    private static long power(double exponent) {
        return new BigDecimal(Math.pow(2, exponent), new MathContext(2)).longValue();
    }
}
