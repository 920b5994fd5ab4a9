package dev.marquetry.internal.inspect;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How far the ranges of a column's row groups overlap. A lookup is modelled as the search for the value of a random
 * row, with each row group's values spread evenly over its range.
 *
 * @param lookupShare the share of all row groups that such a lookup cannot skip
 * @param mixed how many of those hold other values too; in sorted data at most two do
 */
public record Overlap(List<Span> spans, double lookupShare, double mixed) {
    private static final BigDecimal[] PROBES = {
        BigDecimal.valueOf(125, 3), BigDecimal.valueOf(375, 3), BigDecimal.valueOf(625, 3), BigDecimal.valueOf(875, 3)
    };

    /** A range on a scale from 0, the column's least value, to 1, its greatest. */
    public record Span(long rowGroup, double from, double to) {}

    static Overlap of(
            List<ColumnSurvey.Range> sample,
            BigDecimal least,
            BigDecimal greatest,
            long bounded,
            long unbounded,
            long rowGroups) {
        List<Span> spans = new ArrayList<>();
        List<ColumnSurvey.Range> wide = new ArrayList<>();
        BigDecimal width = greatest.subtract(least);
        for (ColumnSurvey.Range range : sample) {
            spans.add(new Span(
                    range.rowGroup(),
                    width.signum() == 0 ? 0 : ratio(range.least().subtract(least), width),
                    width.signum() == 0 ? 1 : ratio(range.greatest().subtract(least), width)));
            if (isWide(range)) {
                wide.add(range);
            }
        }
        Ends all = new Ends(sample);
        Ends allWide = new Ends(wide);
        // A probe always finds its own row group. Each of the others stands for this many.
        double represented = sample.size() < 2 ? 0 : (bounded - 1.0) / (sample.size() - 1);
        double weight = 0;
        double read = 0;
        double mixed = 0;
        for (ColumnSurvey.Range range : sample) {
            int own = isWide(range) ? 1 : 0;
            for (BigDecimal fraction : PROBES) {
                BigDecimal probe = probe(range, fraction);
                weight += range.rows();
                read += range.rows() * (1 + (all.covering(probe) - 1) * represented);
                mixed += range.rows() * (own + (allWide.covering(probe) - own) * represented);
            }
        }
        return weight == 0
                ? new Overlap(spans, (double) (bounded + unbounded) / rowGroups, 0)
                : new Overlap(spans, (read / weight + unbounded) / rowGroups, mixed / weight);
    }

    private static boolean isWide(ColumnSurvey.Range range) {
        return range.least().compareTo(range.greatest()) < 0;
    }

    /** Keeps to the bounds' precision, so that a range from 1 to 2 is probed at 1 and at 2. */
    private static BigDecimal probe(ColumnSurvey.Range range, BigDecimal fraction) {
        BigDecimal width = range.greatest().subtract(range.least());
        return range.least().add(width.add(width.ulp()).multiply(fraction).setScale(width.scale(), RoundingMode.FLOOR));
    }

    private static double ratio(BigDecimal part, BigDecimal whole) {
        return part.divide(whole, MathContext.DECIMAL32).doubleValue();
    }

    /** The sorted ends of some ranges. */
    private static final class Ends {
        private final BigDecimal[] starts;
        private final BigDecimal[] stops;

        Ends(List<ColumnSurvey.Range> ranges) {
            starts = new BigDecimal[ranges.size()];
            stops = new BigDecimal[ranges.size()];
            for (int i = 0; i < starts.length; i++) {
                starts[i] = ranges.get(i).least();
                stops[i] = ranges.get(i).greatest();
            }
            Arrays.sort(starts);
            Arrays.sort(stops);
        }

        int covering(BigDecimal point) {
            return countBelow(starts, point, true) - countBelow(stops, point, false);
        }

        private static int countBelow(BigDecimal[] sorted, BigDecimal point, boolean orEqual) {
            int low = 0;
            int high = sorted.length;
            while (low < high) {
                int middle = (low + high) >>> 1;
                int order = sorted[middle].compareTo(point);
                if (order < 0 || (orEqual && order == 0)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }
    }
}
