package dev.marquetry.cli;

/** A page under construction. Only {@link #markup} takes text as it is, so data never goes through it. */
final class Html {
    private final StringBuilder page = new StringBuilder();

    Html markup(String markup) {
        page.append(markup);
        return this;
    }

    Html text(String text) {
        page.append(Text.escape(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;"));
        return this;
    }

    Html element(String tag, String text) {
        return markup("<" + tag + ">").text(text).markup("</" + tag + ">");
    }

    Html element(String tag, String style, String text) {
        return markup("<" + tag + " class=\"" + style + "\">").text(text).markup("</" + tag + ">");
    }

    /** A rectangle, in fractions of its drawing. */
    Html rectangle(double x, double y, double width, double height, String tip) {
        markup("<rect x=\"" + percent(x) + "\" y=\"" + percent(y) + "\" width=\"" + percent(width) + "\" height=\""
                + percent(height) + "\"");
        return tip.isEmpty() ? markup("/>") : markup(">").element("title", tip).markup("</rect>");
    }

    private static String percent(double fraction) {
        return Math.round(fraction * 10_000) / 100.0 + "%";
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
