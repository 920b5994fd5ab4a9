package dev.marquetry.internal.schedule;

import dev.marquetry.internal.storage.Storage;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * A cluster as a job sees it. It may run any task several times, even at once, but gives the outcome of exactly one
 * attempt that succeeded. A call returns only when its attempts have ended, as far as the cluster can tell, and throws
 * the {@code Failure} of a task that it has given up on.
 */
public interface Scheduler {
    /** The storage that every machine shares. The job closes it. */
    Storage openStorage();

    /** Spells a location so that it means the same on every machine. */
    String locate(String location);

    /** How many tasks can run at once. */
    int slots();

    /** About how many bytes of decoded rows one task should write. */
    long taskBytes();

    /** Runs a task on each input, and returns the results in their order. */
    List<byte[]> run(String title, List<byte[]> inputs, Task task, Watcher watcher);

    /** Runs a sender on each input, then each receiver on what was sent to it, and returns the receivers' results. */
    List<byte[]> shuffle(
            String title, List<byte[]> inputs, Sender sender, int receivers, Receiver receiver, Watcher watcher);

    /** An interrupt cancels it, as it does the other two kinds. */
    interface Task extends Serializable {
        byte[] run(byte[] input, Site site);
    }

    /** Attempts may divide the same content into different messages; a receiver gets all of one attempt's. */
    interface Sender extends Serializable {
        /** {@code outbox} takes a message and the number of its receiver, from one thread at a time. */
        void run(byte[] input, Site site, ObjIntConsumer<byte[]> outbox);
    }

    /** Messages come in any order, and must be taken on the calling thread. */
    interface Receiver extends Serializable {
        byte[] run(int number, Iterator<byte[]> messages, Site site);
    }

    /** Is called several times a second on the calling thread. If it throws, the tasks are killed. */
    interface Watcher {
        /** Takes the tasks that have finished, senders and receivers alike. */
        void finished(int tasks);
    }
}
