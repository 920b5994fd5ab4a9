package dev.marquetry.contract;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.StorageProvider;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The local disk, made to look remote. It delays and counts each {@code stat}, {@code list} and {@code read}. */
final class SlowStorage implements StorageProvider {
    static final int CONCURRENCY = 16;

    private volatile long latencyNanos;
    private final AtomicInteger readsToFailure = new AtomicInteger();
    private final Map<String, Tally> tallies = new ConcurrentHashMap<>();

    /** The requests of one kind. */
    static final class Tally {
        int requests;
        long bytes;
        int inFlight;
        int mostInFlight;

        synchronized void begin(int length) {
            requests++;
            bytes += length;
            mostInFlight = Math.max(mostInFlight, ++inFlight);
        }

        synchronized void end() {
            inFlight--;
        }
    }

    SlowStorage(long latencyMillis) {
        this.latencyNanos = latencyMillis * 1_000_000;
    }

    /** For counting requests that overlap, which a busy machine may start some milliseconds apart. */
    void lengthenRequests() {
        latencyNanos = 100_000_000;
    }

    /** Makes one read fail, counting from 1. */
    void failRead(int number) {
        readsToFailure.set(number);
    }

    Tally tally(String kind) {
        return tallies.computeIfAbsent(kind, absent -> new Tally());
    }

    private void request(String kind, int length) {
        Tally tally = tally(kind);
        tally.begin(length);
        LockSupport.parkNanos(latencyNanos);
        tally.end();
    }

    @Override
    public boolean serves(String scheme) {
        return scheme.equals("file");
    }

    @Override
    public Storage open() {
        Storage disk = new LocalStorage();
        return (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    switch (method.getName()) {
                        case "concurrency" -> {
                            return CONCURRENCY;
                        }
                        case "open" -> {
                            return new SlowFile(disk.open((FileEntry) arguments[0]));
                        }
                        case "stat", "list" -> request(method.getName(), 0);
                        default -> {}
                    }
                    try {
                        return method.invoke(disk, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private final class SlowFile implements InputFile {
        private final InputFile file;

        SlowFile(InputFile file) {
            this.file = file;
        }

        @Override
        public long length() {
            return file.length();
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) {
            request("read", length);
            if (readsToFailure.decrementAndGet() == 0) {
                throw Failure.storage("the connection dropped", null);
            }
            file.read(position, target, offset, length);
        }

        @Override
        public void close() {
            file.close();
        }
    }
}
