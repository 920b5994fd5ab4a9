package dev.marquetry.internal.metadata;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What files say of a table or of one field, in a form that unites in any order to the same result. A property stays
 * only while every file has it, and children are united by name, as columns are. So the size is bounded by the united
 * schema and one file's properties. Only the code that reads it from a file adds to it.
 */
final class Description implements Serializable {
    private static final int MAX_LOST_NAMES = 16;

    private final Map<String, Claim> properties = new HashMap<>();
    private final Map<String, Description> children = new HashMap<>();
    /** The first names, in their own order, of the properties that only some files have. */
    private final NavigableSet<String> lost = new TreeSet<>();

    private boolean sometimesAbsent;

    static Description of(Map<String, String> properties, String file) {
        Description description = new Description();
        for (Map.Entry<String, String> property : properties.entrySet()) {
            description.put(property.getKey(), property.getValue(), file);
        }
        return description;
    }

    void put(String name, String value, String file) {
        properties.put(name, Claim.of(value, file, properties.size()));
    }

    void putChild(String name, Description child) {
        children.putIfAbsent(name, child);
    }

    @Nullable
    Claim claim(String name) {
        return properties.get(name);
    }

    /** The value that every file gives. */
    @Nullable
    String agreed(String name) {
        Claim claim = properties.get(name);
        return claim != null && claim.agreed() ? claim.low() : null;
    }

    /** The properties on which all files agree, in their order, in a map that the caller may edit. */
    Map<String, String> agreed() {
        Map<String, String> agreed = new LinkedHashMap<>();
        for (String name : names()) {
            String value = agreed(name);
            if (value != null) {
                agreed.put(name, value);
            }
        }
        return agreed;
    }

    /** The highest value of a property that every file has. */
    String highest(String name, String otherwise) {
        Claim claim = properties.get(name);
        return claim == null ? otherwise : claim.high();
    }

    @Nullable
    Description child(String name) {
        return children.get(name);
    }

    /** Whether some file lacks this field, or one above it, so that its rows are null there. */
    boolean isSometimesAbsent() {
        return sometimesAbsent;
    }

    int childCount() {
        return children.size();
    }

    /** The properties that every file has, in the files' order. */
    private List<String> names() {
        Map<Integer, Set<String>> byPosition = new TreeMap<>();
        for (Map.Entry<String, Claim> property : properties.entrySet()) {
            Set<String> tied = byPosition.getOrDefault(property.getValue().position(), new TreeSet<>());
            tied.add(property.getKey());
            byPosition.put(property.getValue().position(), tied);
        }
        List<String> names = new ArrayList<>();
        for (Set<String> tied : byPosition.values()) {
            names.addAll(tied);
        }
        return names;
    }

    /** The properties that differ, and the first few that only some files have. */
    Set<String> disputed() {
        Set<String> names = new TreeSet<>(lost);
        for (Map.Entry<String, Claim> property : properties.entrySet()) {
            if (!property.getValue().agreed()) {
                names.add(property.getKey());
            }
        }
        return names;
    }

    Description unite(Description other) {
        Description united = new Description();
        united.lost.addAll(lost);
        united.lost.addAll(other.lost);
        for (Map.Entry<String, Claim> ours : properties.entrySet()) {
            Claim theirs = other.properties.get(ours.getKey());
            if (theirs == null) {
                united.lost.add(ours.getKey());
            } else {
                united.properties.put(ours.getKey(), ours.getValue().unite(theirs));
            }
        }
        for (String name : other.properties.keySet()) {
            if (!properties.containsKey(name)) {
                united.lost.add(name);
            }
        }
        while (united.lost.size() > MAX_LOST_NAMES) {
            united.lost.pollLast();
        }
        united.sometimesAbsent = sometimesAbsent || other.sometimesAbsent;
        children.forEach((name, ours) -> {
            Description theirs = other.children.get(name);
            united.children.put(name, theirs == null ? ours.absentElsewhere() : ours.unite(theirs));
        });
        other.children.forEach(
                (name, theirs) -> united.children.computeIfAbsent(name, absent -> theirs.absentElsewhere()));
        return united;
    }

    private Description absentElsewhere() {
        if (sometimesAbsent) {
            return this;
        }
        Description copy = new Description();
        copy.properties.putAll(properties);
        copy.lost.addAll(lost);
        copy.sometimesAbsent = true;
        children.forEach((name, child) -> copy.children.put(name, child.absentElsewhere()));
        return copy;
    }
}
