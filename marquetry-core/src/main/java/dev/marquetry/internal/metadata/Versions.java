package dev.marquetry.internal.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.marquetry.internal.parquet.footer.KeyValue;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values that files have for one described key. A few distinct values wait as bytes, so a dataset with a few
 * schemas is summarised by comparing bytes alone; any more are parsed and united, which bounds the memory.
 *
 * @param unreadable the first file by name whose value could not be parsed
 */
record Versions(
        DescribedKey key,
        long files,
        List<Version> waiting,
        @Nullable Description united,
        @Nullable String unreadable) implements Serializable {
    private static final int MAX_WAITING = 8;

    /** A value, and the first file by name that has it. */
    @SuppressWarnings("ArrayRecordComponent") // Never modified, and never compared as a record.
    record Version(byte[] value, String file) implements Serializable {}

    static Versions of(DescribedKey key, byte[] value, String file, long files) {
        return new Versions(key, files, List.of(new Version(value, file)), null, null);
    }

    Versions unite(Versions other) {
        List<Version> distinct = new ArrayList<>(waiting);
        for (Version version : other.waiting) {
            add(distinct, version);
        }
        Versions both = new Versions(
                key, files + other.files, distinct, unite(united, other.united), first(unreadable, other.unreadable));
        return distinct.size() > MAX_WAITING ? both.parsed() : both;
    }

    /** The entry for the output, or null if there is none. */
    @Nullable
    KeyValue carry(List<KeyValue> mended, Change change) {
        boolean inEveryFile = files == change.files();
        if (inEveryFile && united == null && unreadable == null && waiting.size() == 1) {
            byte[] value = waiting.get(0).value;
            if (key.staysTrue(value, change)) {
                return new KeyValue(key.key().getBytes(UTF_8), value);
            }
        }
        Versions all = parsed();
        if (all.unreadable != null) {
            change.noteDropped(key.key(), "it needs mending but cannot be read in " + all.unreadable);
            return null;
        }
        try {
            String value = key.write(Objects.requireNonNull(all.united), inEveryFile, mended, change);
            return value == null ? null : KeyValue.of(key.key(), value);
        } catch (Unmendable e) {
            change.noteDropped(key.key(), String.valueOf(e.getMessage()));
            return null;
        }
    }

    Versions parsed() {
        Description all = united;
        String damaged = unreadable;
        for (Version version : waiting) {
            try {
                all = unite(all, key.read(version.value, version.file));
            } catch (Unmendable e) {
                damaged = first(damaged, version.file);
            }
        }
        return new Versions(key, files, List.of(), all, damaged);
    }

    private static void add(List<Version> distinct, Version version) {
        for (int i = 0; i < distinct.size(); i++) {
            Version known = distinct.get(i);
            if (Arrays.equals(known.value, version.value)) {
                if (version.file.compareTo(known.file) < 0) {
                    distinct.set(i, new Version(known.value, version.file));
                }
                return;
            }
        }
        distinct.add(version);
    }

    private static @Nullable Description unite(@Nullable Description ours, @Nullable Description theirs) {
        if (ours == null || theirs == null) {
            return ours == null ? theirs : ours;
        }
        return ours.unite(theirs);
    }

    private static @Nullable String first(@Nullable String file, @Nullable String other) {
        return file == null || (other != null && other.compareTo(file) < 0) ? other : file;
    }
}
