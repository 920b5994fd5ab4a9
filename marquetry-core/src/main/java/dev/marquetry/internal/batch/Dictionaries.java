package dev.marquetry.internal.batch;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Integers;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import java.util.Arrays;

/** Copies dictionaries out of the engine, and values out of dictionaries. The copies are outside the budget. */
public final class Dictionaries {
    private Dictionaries() {}

    /** The values of a coded column, with null ones empty. */
    public static ColumnData.Strings expand(ColumnData column) {
        ColumnData.Codes coded = (ColumnData.Codes) column.content();
        int[] codes = coded.codes();
        int[] starts = coded.dictionary().offsets();
        int[] offsets = new int[column.size() + 1];
        long end = 0;
        for (int i = 0; i < column.size(); i++) {
            end += column.isNull(i) ? 0 : starts[codes[i] + 1] - starts[codes[i]];
            offsets[i + 1] = (int) end;
        }
        if (end > Arena.MAX_LENGTH) {
            throw Failure.memory("the column's values pass 2 GiB, which is the limit of an array; read its codes");
        }
        byte[] source = coded.dictionary().bytes();
        byte[] bytes = new byte[(int) end + Arena.PADDING];
        for (int i = 0; i < column.size(); i++) {
            if (offsets[i + 1] > offsets[i]) {
                System.arraycopy(source, starts[codes[i]], bytes, offsets[i], offsets[i + 1] - offsets[i]);
            }
        }
        return new ColumnData.Strings(bytes, offsets);
    }

    static Binaries firstEntries(SharedDictionary dictionary, int entries, Arena scratch) {
        Integers codes = new Integers(entries, scratch);
        long[] all = scratch.longs(entries);
        Arrays.setAll(all, code -> code);
        codes.append(all, entries);
        return (Binaries) dictionary.decode(codes, scratch);
    }

    /** The first entries of a shared dictionary. */
    static ColumnData.Strings copy(SharedDictionary dictionary, int entries, Arena scratch) {
        Binaries values = firstEntries(dictionary, entries, scratch);
        ColumnData.Strings copy =
                new ColumnData.Strings(new byte[values.start(entries) + Arena.PADDING], new int[entries + 1]);
        LeafAssembler.strip(values, 0, entries, copy.bytes(), copy.offsets());
        return copy;
    }
}
