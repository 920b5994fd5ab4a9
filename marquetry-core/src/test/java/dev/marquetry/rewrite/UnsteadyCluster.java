package dev.marquetry.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.internal.schedule.Scheduler;
import dev.marquetry.internal.schedule.Site;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.Storages;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A cluster in the calling thread that does the worst that the contract allows. Every task succeeds twice, with
 * different memory and threads; receivers get either attempt's messages, in any order; and either result counts.
 */
final class UnsteadyCluster implements Scheduler {
    final List<String> shuffles = new ArrayList<>();
    long largestResult;

    /** Where tasks have said that their files are bound. */
    final Set<String> destinations = ConcurrentHashMap.newKeySet();

    private final Random random = new Random(1);
    private final Path scratch;
    private final int slots;
    private final long taskBytes;

    UnsteadyCluster(Path scratch, int slots, long taskBytes) {
        this.scratch = scratch;
        this.slots = slots;
        this.taskBytes = taskBytes;
    }

    @Override
    public Storage openStorage() {
        return new Storages();
    }

    @Override
    public String locate(String location) {
        return location;
    }

    @Override
    public int slots() {
        return slots;
    }

    @Override
    public long taskBytes() {
        return taskBytes;
    }

    @Override
    public List<byte[]> run(String title, List<byte[]> inputs, Task task, Watcher watcher) {
        List<byte[]> results = new ArrayList<>();
        for (byte[] input : inputs) {
            results.add(either(twice(site -> task.run(input, site))));
            watcher.finished(results.size());
        }
        return results;
    }

    @Override
    public List<byte[]> shuffle(
            String title, List<byte[]> inputs, Sender sender, int receivers, Receiver receiver, Watcher watcher) {
        shuffles.add(title);
        List<List<Map<Integer, List<byte[]>>>> sent = new ArrayList<>();
        for (byte[] input : inputs) {
            sent.add(twice(site -> {
                Map<Integer, List<byte[]>> messages = new HashMap<>();
                sender.run(
                        input,
                        site,
                        (message, to) -> messages.computeIfAbsent(to, key -> new ArrayList<>())
                                .add(message));
                assertThat(messages.keySet()).allMatch(to -> to < receivers);
                return messages;
            }));
            watcher.finished(sent.size());
        }
        List<byte[]> results = new ArrayList<>();
        for (int number = 0; number < receivers; number++) {
            int own = number;
            results.add(either(twice(site -> {
                List<byte[]> messages = new ArrayList<>();
                sent.forEach(both -> messages.addAll(both.get(random.nextInt(2)).getOrDefault(own, List.of())));
                Collections.shuffle(messages, random);
                return receiver.run(own, messages.iterator(), site);
            })));
            watcher.finished(inputs.size() + results.size());
        }
        return results;
    }

    private byte[] either(List<byte[]> results) {
        byte[] result = results.get(random.nextInt(2));
        largestResult = Math.max(largestResult, result.length);
        return result;
    }

    private <T> List<T> twice(Function<Site, T> attempt) {
        return List.of(attempt.apply(site(3 << 20, 1)), attempt.apply(site(64 << 20, 2)));
    }

    private Storage recordingDestinations(Storage storage) {
        return (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("create")) {
                        destinations.add((String) arguments[1]);
                    }
                    try {
                        return method.invoke(storage, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private Site site(long memory, int threads) {
        return new Site(recordingDestinations(openStorage()), memory, threads, scratch, new Site.Tally() {
            @Override
            public void read(long rows, long bytes) {}

            @Override
            public void wrote(long rows, long bytes) {}

            @Override
            public void spilled(long bytes) {}
        });
    }
}
