package dev.marquetry.bench;

import dev.marquetry.bench.Outcome.Failed;
import dev.marquetry.bench.Outcome.Measured;
import dev.marquetry.bench.Outcome.Skipped;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The outcomes of one workload so far, and the rules that Marquetry's figures must meet to count. */
final class Standings {
    private static final double SIZE_FACTOR = 1.05;
    private static final long SIZE_ALLOWANCE_BYTES = 10_000_000;

    /** The most by which one command's time has been seen to vary on a shared machine. */
    private static final double NOISE_FACTOR = 1.5;

    private final Workload workload;
    private final Map<Contender, Outcome> outcomes = new EnumMap<>(Contender.class);

    Standings(Workload workload) {
        this.workload = workload;
    }

    Workload workload() {
        return workload;
    }

    Map<Contender, Outcome> outcomes() {
        return Collections.unmodifiableMap(outcomes);
    }

    /** Adds a round. A failure voids the contender's other rounds. */
    void add(Contender contender, Outcome round) {
        if (isOut(contender)) {
            return;
        }
        outcomes.merge(
                contender,
                round,
                (earlier, latest) -> earlier instanceof Measured first && latest instanceof Measured next
                        ? first.and(next)
                        : latest);
    }

    boolean isOut(Contender contender) {
        Outcome outcome = outcomes.get(contender);
        return outcome instanceof Failed || outcome instanceof Skipped;
    }

    /** Whether a peer is so far behind the other that one more round of it could not change the ratio. */
    boolean isOutrun(Contender contender) {
        return contender.isPeer()
                && outcomes.get(contender) instanceof Measured measured
                && measured.seconds() > NOISE_FACTOR * fastestPeerSeconds().orElseThrow();
    }

    /** Fails Marquetry if it bought its time with a larger output than the peers', or with memory it was denied. */
    void applyRules() {
        if (!(outcomes.get(Contender.MARQUETRY) instanceof Measured ours)) {
            return;
        }
        peers().mapToLong(Measured::outputBytes).min().ifPresent(smallest -> {
            if (isTooLarge(ours.outputBytes(), smallest)) {
                fail("output too large: " + ours.outputBytes() + " bytes, against a peer's " + smallest);
            }
        });
        if (workload.limited().contains(Contender.MARQUETRY) && ours.peakBytes() > Workload.MEMORY_LIMIT_BYTES) {
            fail("peak of " + ours.peakBytes() + " bytes is over the limit of " + Workload.MEMORY_LIMIT);
        }
    }

    OptionalDouble fastestPeerSeconds() {
        return peers().mapToDouble(Measured::seconds).min();
    }

    /** Empty unless both Marquetry and a peer took part. */
    Optional<Result> result(int rounds, String machine) {
        if (!outcomes.containsKey(Contender.MARQUETRY)) {
            return Optional.empty();
        }
        Measured ours = outcomes.get(Contender.MARQUETRY) instanceof Measured measured ? measured : null;
        Map<String, Measured> finished = finishedPeers();
        String raced = String.join(" and ", finished.keySet());
        return finished.entrySet().stream()
                .min(Comparator.comparingDouble(peer -> peer.getValue().seconds()))
                .map(peer -> new Result(
                        workload.name(),
                        workload.target(),
                        rounds,
                        raced,
                        peer.getKey(),
                        peer.getValue(),
                        ours,
                        machine));
    }

    static boolean isTooLarge(long bytes, long peerBytes) {
        return bytes > SIZE_FACTOR * peerBytes + SIZE_ALLOWANCE_BYTES;
    }

    private void fail(String reason) {
        add(Contender.MARQUETRY, new Failed(reason));
    }

    private Stream<Measured> peers() {
        return finishedPeers().values().stream();
    }

    private Map<String, Measured> finishedPeers() {
        Map<String, Measured> byTitle = new LinkedHashMap<>();
        outcomes.forEach((contender, outcome) -> {
            if (contender.isPeer() && outcome instanceof Measured measured) {
                byTitle.put(contender.title(), measured);
            }
        });
        return byTitle;
    }
}
