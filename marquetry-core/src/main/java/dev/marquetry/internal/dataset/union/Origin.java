package dev.marquetry.internal.dataset.union;

import org.jspecify.annotations.Nullable;

/**
 * Where one column of a dataset comes from in a file. A table of {@code levels} gives the dataset's definition level
 * for each of the file's.
 */
@SuppressWarnings("ArrayRecordComponent") // Never modified or compared.
public sealed interface Origin {
    /** A column of which the file has no trace. */
    Absent NULL = new Absent(-1, 0, new int[] {0});

    /** The column of the file that is read as it is or widened, or -1. */
    static int storedColumn(Origin origin) {
        return origin instanceof Stored stored ? stored.column() : -1;
    }

    /** A column of the file. {@code levels} is null where they are the same, and so is {@code widening} for values. */
    record Stored(
            int column, int @Nullable [] levels, @Nullable Widening widening) implements Origin {}

    /**
     * A field that the file lacks, and that is therefore null wherever its parent is present.
     *
     * @param witness a column of the file whose levels show where that is; -1 if it is the same in every row
     * @param repetition the parent's repetition level
     * @param levels ends at the parent's definition level, and stands for all higher ones there
     */
    record Absent(int witness, int repetition, int[] levels) implements Origin {}

    /** The value of the file's {@code key=value} folder. */
    record FolderKey(String key) implements Origin {}

    /** The file's own path. */
    record FilePath() implements Origin {}
}
