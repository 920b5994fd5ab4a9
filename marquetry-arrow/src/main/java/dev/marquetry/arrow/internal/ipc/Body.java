package dev.marquetry.arrow.internal.ipc;

import dev.marquetry.internal.storage.RangeStream;
import dev.marquetry.internal.tape.Tape;
import dev.marquetry.internal.tape.Tapes;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * The bytes of one message. The producer chooses their size, often that of its whole table, so they wait on short
 * tapes, which spill when the budget needs room. They are read only after {@link #seal}.
 */
final class Body implements AutoCloseable {
    private static final int TAPE_BITS = 20;
    private static final int TAPE_BYTES = 1 << TAPE_BITS;

    private final Tapes owner;
    private final byte[] transfer;
    private final List<Tape> tapes = new ArrayList<>();
    private long length;

    Body(Tapes owner, byte[] transfer) {
        this.owner = owner;
        this.transfer = transfer;
    }

    long length() {
        return length;
    }

    /** Appends so many bytes, and returns false if there are fewer. Memory is taken only for those that arrive. */
    boolean append(InputStream in, long count) throws IOException {
        for (long end = length + count; length != end; ) {
            int room = TAPE_BYTES - ((int) length & (TAPE_BYTES - 1));
            int read = in.read(transfer, 0, (int) Math.min(end - length, Math.min(room, transfer.length)));
            if (read < 0) {
                return false;
            }
            if (tapes.size() == length >>> TAPE_BITS) {
                tapes.add(owner.create());
            }
            Tape tape = tapes.get(tapes.size() - 1);
            tape.append(transfer, 0, read);
            length += read;
            if (read == room) {
                tape.seal(true);
            }
        }
        return true;
    }

    void seal() {
        if (tapes.size() > length >>> TAPE_BITS) {
            tapes.get(tapes.size() - 1).seal(true);
        }
    }

    Region region(long start, long count) {
        return new Region() {
            @Override
            public long length() {
                return count;
            }

            @Override
            public void read(long position, byte[] target, int offset, int bytes) {
                Body.this.read(start + position, target, offset, bytes);
            }
        };
    }

    InputStream stream(long start, long count) {
        return new RangeStream(this::read, start, count);
    }

    void read(long position, byte[] target, int offset, int count) {
        for (int done = 0; done < count; ) {
            int within = (int) (position + done) & (TAPE_BYTES - 1);
            int step = Math.min(count - done, TAPE_BYTES - within);
            tapes.get((int) ((position + done) >>> TAPE_BITS)).read(within, target, offset + done, step);
            done += step;
        }
    }

    @Override
    public void close() {
        tapes.forEach(Tape::close);
        tapes.clear();
        length = 0;
    }
}
