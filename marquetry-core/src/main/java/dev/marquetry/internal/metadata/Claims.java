package dev.marquetry.internal.metadata;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Claims by topic, where a file that is silent on a topic contradicts nobody. Only its reader adds to it. */
final class Claims implements Serializable {
    private final Map<String, Claim> topics = new HashMap<>();

    void put(String topic, String value, String file) {
        topics.put(topic, Claim.of(value, file, 0));
    }

    @Nullable
    Claim get(String topic) {
        return topics.get(topic);
    }

    /** The one value given, if any is; refuses files that differ. */
    @Nullable
    String require(String topic) {
        Claim claim = topics.get(topic);
        if (claim == null) {
            return null;
        }
        claim.requireAgreement(topic);
        return claim.low();
    }

    Claims unite(Claims other) {
        Claims united = new Claims();
        united.topics.putAll(topics);
        for (Map.Entry<String, Claim> theirs : other.topics.entrySet()) {
            Claim ours = topics.get(theirs.getKey());
            united.topics.put(theirs.getKey(), ours == null ? theirs.getValue() : ours.unite(theirs.getValue()));
        }
        return united;
    }
}
