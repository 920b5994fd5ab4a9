package dev.marquetry.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/**
 * Draws results as an SVG bar chart. The scale is logarithmic and the bars start at 1x, so that a loss points left and
 * is as long as a win by the same factor.
 */
final class Chart {
    private static final int WIDTH = 760;
    private static final int NAMES_END = 160;
    private static final int SPEEDS_END = 216;
    private static final int PLOT_START = 244;
    private static final int PLOT_END = 730;
    private static final int PLOT_TOP = 92;
    private static final int ROW_HEIGHT = 20;

    private static final String HEADING = "Marquetry's speed against the fastest peer (log scale)";

    private final StringBuilder svg = new StringBuilder();
    private final double lowest;
    private final double highest;

    private Chart(List<Result> results) {
        var speeds = results.stream()
                .flatMapToDouble(result -> DoubleStream.of(result.speed(), result.target()))
                .filter(speed -> speed > 0)
                .summaryStatistics();
        lowest = Math.floor(doublings(Math.min(speeds.getMin(), 0.5)));
        highest = Math.ceil(doublings(Math.max(speeds.getMax(), 4)));
    }

    static String draw(List<Result> results) {
        return new Chart(results).whole(results);
    }

    private String whole(List<Result> results) {
        int bottom = PLOT_TOP + results.size() * ROW_HEIGHT;
        svg.append(opening(bottom + 32));
        rectangle("paper", 0, 0, WIDTH, bottom + 32);
        text("heading", 20, 28, HEADING);
        legend();
        for (int step = (int) lowest; step <= highest; step++) {
            double speed = Math.pow(2, step);
            String label = step < -1 ? "1/" + (1 << -step) + "x" : Report.target(speed);
            rectangle("grid", across(speed), PLOT_TOP - 4, 1, bottom - PLOT_TOP + 8);
            text("middle", across(speed), PLOT_TOP - 10, label);
            text("middle", across(speed), bottom + 20, label);
        }
        for (int row = 0; row < results.size(); row++) {
            bar(results.get(row), PLOT_TOP + row * ROW_HEIGHT);
        }
        rectangle("ink", across(1), PLOT_TOP - 4, 1, bottom - PLOT_TOP + 8);
        return svg.append("</svg>\n").toString();
    }

    /** It has a background of its own, as the page's theme need not be the one that the browser reports. */
    private static String opening(int height) {
        return String.format(Locale.ROOT, """
            <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" role="img">
            <title>%3$s</title>
            <style>
            svg { --paper: #fff; --ink: #1f2328; --grid: #d8dee4; --met: #1a6fd1; --short: #9ec5f0; --lost: #d4581c }
            @media (prefers-color-scheme: dark) {
              svg { --paper: #0d1117; --ink: #e6edf3; --grid: #30363d; --met: #58a6ff; --short: #2d5585; --lost: #f0883e }
            }
            text { font: 13px system-ui, sans-serif; fill: var(--ink) }
            .heading { font-size: 15px; font-weight: 600 }
            .end { text-anchor: end } .middle { text-anchor: middle }
            .paper { fill: var(--paper) } .ink { fill: var(--ink) } .grid { fill: var(--grid) }
            .met { fill: var(--met) } .short { fill: var(--short) } .lost { fill: var(--lost) }
            </style>
            """, WIDTH, height, HEADING);
    }

    private void legend() {
        swatch("met", 20, "Meets its target");
        swatch("short", 176, "Short of its target");
        swatch("lost", 344, "Slower, and short of it");
        diamond(548, 50);
        text("", 560, 55, "Target");
    }

    private void swatch(String style, int left, String meaning) {
        rectangle(style, left, 44, 12, 12);
        text("", left + 18, 55, meaning);
    }

    private void bar(Result result, int top) {
        double speed = result.speed();
        text("end", NAMES_END, top + 14, result.workload());
        text("end", SPEEDS_END, top + 14, Report.speed(result));
        if (speed > 0) {
            String style = result.meetsTarget() ? "met" : speed < 1 ? "lost" : "short";
            rectangle(style, across(Math.min(speed, 1)), top + 3, Math.abs(across(speed) - across(1)), 14);
        }
        diamond(across(result.target()), top + 10);
    }

    private double across(double speed) {
        return PLOT_START + (PLOT_END - PLOT_START) * (doublings(speed) - lowest) / (highest - lowest);
    }

    private static double doublings(double speed) {
        return Math.log(speed) / Math.log(2);
    }

    private void diamond(double x, int y) {
        svg.append(String.format(
                Locale.ROOT,
                "<path class=\"ink\" style=\"stroke: var(--paper)\" d=\"M%.1f %dl6 6-6 6-6-6z\"/>\n",
                x + 0.5,
                y - 6));
    }

    private void rectangle(String style, double x, int y, double width, int height) {
        svg.append(String.format(
                Locale.ROOT,
                "<rect class=\"%s\" x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\"/>\n",
                style,
                x,
                y,
                width,
                height));
    }

    private void text(String style, double x, int y, String text) {
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;");
        svg.append(
                String.format(Locale.ROOT, "<text class=\"%s\" x=\"%.1f\" y=\"%d\">%s</text>\n", style, x, y, escaped));
    }
}
