package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.dataset.summary.Summariser;
import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.fetch.FileQueue;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.parquet.read.ChunkDictionary;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the categories of some columns from their dictionary pages, in the order of the rows. This precedes all
 * writing, because every row group must list the same categories and every footer must say whether they are ordered.
 */
public final class CategorySurvey {
    /** The lists of all columns together may cost one part in this many of the budget. */
    private static final int BUDGET_PARTS = 8;

    /** If these all list the same categories, most others will too. */
    private static final int FIRST_FILES = 2;

    private final SchemaCache schemas;
    private final Resources resources;
    private final Map<Integer, CategoryUnion> unions = new TreeMap<>();
    private long allowance;

    public CategorySurvey(SchemaCache schemas, Resources resources) {
        this.schemas = schemas;
        this.resources = resources;
        this.allowance = resources.budget().limit() / BUDGET_PARTS;
    }

    /**
     * The categories of those columns for which they can be known.
     *
     * @param declared whether each BYTE_ARRAY column, numbered as before projection, is declared to be ordered
     */
    public Map<Integer, Categories> run(List<DataFile> files, Map<Integer, Boolean> declared) {
        try (Arena arena = resources.budget().open()) {
            declared.forEach((column, ordered) -> unions.put(column, new CategoryUnion(ordered, arena)));
            int first = Math.min(files.size(), FIRST_FILES);
            survey(files.subList(0, first), arena);
            survey(withNews(files.subList(first, files.size())), arena);
            Map<Integer, Categories> found = new HashMap<>();
            unions.forEach((column, union) -> found.put(column, union.result()));
            return found;
        } finally {
            unions.values().forEach(CategoryUnion::close);
        }
    }

    /** Joins what surveys of consecutive files found, each for every declared column. */
    public Map<Integer, Categories> unite(List<Map<Integer, Categories>> parts, Map<Integer, Boolean> declared) {
        Map<Integer, Categories> found = new HashMap<>();
        new TreeMap<>(declared).forEach((column, ordered) -> found.put(column, unite(parts, column, ordered)));
        return found;
    }

    private Categories unite(List<Map<Integer, Categories>> parts, int column, boolean ordered) {
        try (Arena arena = resources.budget().open();
                CategoryUnion union = new CategoryUnion(ordered, arena)) {
            for (Map<Integer, Categories> part : parts) {
                Categories next = part.getOrDefault(column, Categories.UNKNOWN);
                if (!next.isKnown()) {
                    return next;
                }
                union.add(next);
                if (CategoryUnion.cost(union.entries()) > allowance) {
                    return Categories.UNKNOWN;
                }
            }
            allowance -= CategoryUnion.cost(union.entries());
            return union.result();
        }
    }

    /** A union depends on the order of the files, but those that only repeat it can be found by all threads. */
    private List<DataFile> withNews(List<DataFile> files) {
        if (unions.isEmpty() || !unions.values().stream().allMatch(CategoryUnion::isUniform)) {
            return files;
        }
        boolean[] repeats = new boolean[files.size()];
        try (FileQueue queue = queueOf(files)) {
            resources.workers().forEachWithinBudget(files.size(), i -> repeats[i] = repeatsUnions(files.get(i), queue));
        }
        return IntStream.range(0, files.size())
                .filter(i -> !repeats[i])
                .mapToObj(files::get)
                .toList();
    }

    private boolean repeatsUnions(DataFile file, FileQueue queue) {
        try (Arena arena = resources.budget().open();
                InputFile input = queue.open(file.entry())) {
            Footer footer = Footer.read(input, arena, schemas);
            for (Map.Entry<Integer, CategoryUnion> union : unions.entrySet()) {
                if (!(file.origin(union.getKey()) instanceof Origin.Stored stored) || stored.widening() != null) {
                    return false;
                }
                for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
                    resources.workers().checkStopped();
                    if (!repeats(Chunk.of(input, footer, rowGroup, stored.column()), union.getValue(), arena)) {
                        return false;
                    }
                }
            }
            return true;
        } catch (Failure failure) {
            if (failure.kind() == Failure.Kind.CANCELLED) {
                throw failure;
            }
            // The survey in order meets the fault again, and knows what to make of it.
            return false;
        }
    }

    private boolean repeats(Chunk chunk, CategoryUnion union, Arena parent) {
        try (Arena arena = parent.open()) {
            Binaries known = union.entries();
            Binaries dictionary = ChunkDictionary.read(chunk, known.start(known.size()), resources.codecs(), arena);
            return dictionary != null && union.isExactly(dictionary);
        }
    }

    private FileQueue queueOf(List<DataFile> files) {
        return FileQueue.forData(files.stream().map(DataFile::entry).toList(), resources);
    }

    private void survey(List<DataFile> files, Arena arena) {
        try (FileQueue queue = queueOf(files)) {
            for (int i = 0; i < files.size() && !unions.isEmpty(); i++) {
                survey(files.get(i), queue, arena);
            }
        }
    }

    private void survey(DataFile file, FileQueue queue, Arena parent) {
        try (Arena arena = parent.open();
                InputFile input = queue.open(file.entry())) {
            Footer footer = Footer.read(input, arena, schemas);
            for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
                resources.workers().checkStopped();
                for (int column : new ArrayList<>(unions.keySet())) {
                    CategoryUnion union = Objects.requireNonNull(unions.get(column));
                    Origin origin = file.origin(column);
                    allowance += CategoryUnion.cost(union.entries());
                    boolean known = origin instanceof Origin.Stored stored
                            ? stored.widening() == null
                                    && add(Chunk.of(input, footer, rowGroup, stored.column()), union, arena)
                            : origin instanceof Origin.Absent;
                    if (known) {
                        allowance -= CategoryUnion.cost(union.entries());
                    } else {
                        unions.remove(column);
                        union.close();
                    }
                }
            }
        } catch (Failure failure) {
            throw Summariser.placed(failure, file.entry());
        }
    }

    /** Returns whether the union still lists every value, within the allowance. */
    private boolean add(Chunk chunk, CategoryUnion union, Arena parent) {
        if (chunk.rows() == 0) {
            return true;
        }
        try (Arena arena = parent.open()) {
            Binaries dictionary = ChunkDictionary.read(chunk, allowance / 2, resources.codecs(), arena);
            if (dictionary == null || CategoryUnion.cost(dictionary) > allowance) {
                return false;
            }
            union.add(dictionary);
            return CategoryUnion.cost(union.entries()) <= allowance;
        } catch (Failure failure) {
            // The scan reports damage, with its place, unless a filter passes over it.
            if (failure.kind() == Failure.Kind.CORRUPT) {
                return false;
            }
            throw failure;
        }
    }
}
