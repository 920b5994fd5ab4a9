package dev.marquetry.internal.distributed;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.Portion;
import dev.marquetry.internal.engine.RunMaker;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.tape.Tapes;
import dev.marquetry.internal.task.Attempt;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The map side: orders a portion into runs, cuts them at the splitters, and sends each slice to its reduce task. */
final class MapTask {
    /** Where slices would be shorter than this, their headers weigh too much, and the runs are merged first. */
    private static final int LEAST_SLICE_ROWS = 1024;

    /** A message is outside the budget, as are the shuffle's copies of it, so it is kept near this size. */
    private static final int MESSAGE_BYTES = 1 << 20;

    private static final int MESSAGE_BYTES_PER_COLUMN = 4 << 10;

    /** Rows may weigh this many times their estimate before their slice is divided. */
    private static final int TOLERANCE = 8;

    private final List<Key> keys;
    private final List<Splitter> splitters;
    private final int portion;
    private final Tapes tapes;
    private final ObjIntConsumer<byte[]> outbox;
    private final SliceFormat format;
    private final long messageBytes;
    private final int messageRows;

    /** For each key, the values of the splitters that have one, and each splitter's place among those. */
    private final List<Vector> bounds;

    private final int[] places;
    private int messages;

    /** A portion and its number. */
    record Input(int number, Portion portion) {}

    private MapTask(
            Recipe recipe,
            List<Splitter> splitters,
            int portion,
            Dataset source,
            Tapes tapes,
            ObjIntConsumer<byte[]> outbox,
            Arena arena) {
        this.keys = recipe.plan().keys();
        this.splitters = splitters;
        this.portion = portion;
        this.tapes = tapes;
        this.outbox = outbox;
        this.format = new SliceFormat(recipe.shuffledColumns());
        this.messageBytes = Math.max(MESSAGE_BYTES, (long) MESSAGE_BYTES_PER_COLUMN * format.columnCount());
        this.messageRows =
                (int) Math.max(1, messageBytes / Math.max(1, (double) source.decodedBytes() / source.rows()));
        this.bounds = Splitter.vectors(
                splitters.stream().map(Splitter::keys).toList(), recipe.keyShapes(source.schema()), arena);
        this.places = new int[splitters.size() + 1];
        for (int i = 0; i < splitters.size(); i++) {
            places[i + 1] = places[i] + (splitters.get(i).keys().size() == keys.size() ? 1 : 0);
        }
    }

    static void run(
            Recipe recipe, List<Splitter> splitters, Input input, Attempt attempt, ObjIntConsumer<byte[]> outbox) {
        Dataset read = attempt.run(resources -> {
            Dataset source = recipe.input().open(input.portion, resources);
            try (Arena arena = resources.budget().open()) {
                MapTask task = new MapTask(recipe, splitters, input.number, source, attempt.tapes(), outbox, arena);
                long leastRows = (long) LEAST_SLICE_ROWS * (splitters.size() + 1);
                RunMaker.run(source, recipe.plan(), leastRows, attempt.tapes(), resources, task::send);
            }
            return source;
        });
        attempt.site().tally().read(read.rows(), read.storedBytes());
    }

    private void send(RunMaker.Rows rows) {
        List<int[]> slices = new ArrayList<>();
        try (Arena arena = tapes.budget().open()) {
            List<Vector> vectors = new ArrayList<>();
            keys.forEach(key -> vectors.add(rows.read(key.column(), 0, rows.count(), arena)));
            for (int from = 0, to; from < rows.count(); from = to) {
                int row = from;
                int task = firstWhere(0, splitters.size(), splitter -> !reaches(vectors, row, splitter));
                to = task == splitters.size()
                        ? rows.count()
                        : firstWhere(from, rows.count(), later -> reaches(vectors, later, task));
                slices.add(new int[] {from, to, task});
            }
        }
        slices.forEach(slice -> send(rows, slice[0], slice[1], slice[2]));
    }

    private void send(RunMaker.Rows rows, int from, int to, int task) {
        int parts = (to - from - 1) / messageRows + 1;
        if (parts == 1) {
            byte[] message = tryWrite(rows, from, to);
            if (message != null) {
                messages++;
                outbox.accept(message, task);
                return;
            }
            parts = 2;
        }
        for (long part = 0; part < parts; part++) {
            send(
                    rows,
                    from + (int) ((to - from) * part / parts),
                    from + (int) ((to - from) * (part + 1) / parts),
                    task);
        }
    }

    /** Null if several rows prove too large. */
    private byte @Nullable [] tryWrite(RunMaker.Rows rows, int from, int to) {
        boolean single = to - from == 1;
        try {
            return format.write(
                    (column, arena) -> rows.read(column, from, to, arena),
                    to - from,
                    (long) portion << Integer.SIZE | messages,
                    single ? Long.MAX_VALUE : TOLERANCE * messageBytes,
                    tapes);
        } catch (Failure failure) {
            if (single || failure.kind() != Failure.Kind.MEMORY) {
                throw failure;
            }
            return null;
        }
    }

    /** Whether a row is at or after a splitter. */
    private boolean reaches(List<Vector> vectors, int row, int number) {
        Splitter splitter = splitters.get(number);
        for (int key = 0; key < splitter.keys().size(); key++) {
            int order =
                    keys.get(key).compare(vectors.get(key), row, bounds.get(key), key == 0 ? number : places[number]);
            if (order != 0) {
                return order > 0;
            }
        }
        return portion >= splitter.portion();
    }

    private static int firstWhere(int from, int to, IntPredicate holds) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (holds.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
