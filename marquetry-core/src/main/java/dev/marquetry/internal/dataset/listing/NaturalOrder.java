package dev.marquetry.internal.dataset.listing;

import dev.marquetry.internal.storage.FileEntry;
import java.util.Comparator;

/** Orders names with runs of digits as numbers, so that {@code part-2} precedes {@code part-10}. */
final class NaturalOrder implements Comparator<FileEntry> {
    @Override
    public int compare(FileEntry first, FileEntry second) {
        String left = first.location();
        String right = second.location();
        int i = left.lastIndexOf('/') + 1;
        int j = right.lastIndexOf('/') + 1;
        while (i < left.length() && j < right.length()) {
            if (isDigit(left, i) && isDigit(right, j)) {
                i = afterZeros(left, i);
                j = afterZeros(right, j);
                int order = 0;
                for (; isDigit(left, i) && isDigit(right, j); i++, j++) {
                    order = order != 0 ? order : left.charAt(i) - right.charAt(j);
                }
                order = isDigit(left, i) ? 1 : isDigit(right, j) ? -1 : order;
                if (order != 0) {
                    return order;
                }
            } else if (left.charAt(i++) != right.charAt(j++)) {
                return left.charAt(i - 1) - right.charAt(j - 1);
            }
        }
        int longer = (left.length() - i) - (right.length() - j);
        return longer != 0 ? longer : left.compareTo(right);
    }

    private static int afterZeros(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) == '0') {
            end++;
        }
        return end;
    }

    private static boolean isDigit(String text, int index) {
        return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
    }
}
