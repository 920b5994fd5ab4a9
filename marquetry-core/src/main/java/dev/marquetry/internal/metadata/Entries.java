package dev.marquetry.internal.metadata;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.marquetry.internal.parquet.footer.KeyValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Keeps a list of key-values among the properties of a {@link Description}, byte for byte. A property's name is the
 * key, a colon, and the number of times that the key came before; its value starts with {@code =} unless it is missing.
 */
final class Entries {
    private static final int MAX_LISTED_KEYS = 8;

    private Entries() {}

    static void put(List<KeyValue> entries, Description description, String file) {
        Map<String, Integer> seen = new HashMap<>();
        for (KeyValue entry : entries) {
            String key = new String(entry.keyBytes(), ISO_8859_1);
            int earlier = seen.getOrDefault(key, 0);
            seen.put(key, earlier + 1);
            byte[] value = entry.value();
            description.put(key + ":" + earlier, value == null ? "" : "=" + new String(value, ISO_8859_1), file);
        }
    }

    /** The entries on which all files agree, in order. */
    static List<KeyValue> agreed(Description description) {
        List<KeyValue> entries = new ArrayList<>();
        for (String name : description.names()) {
            String value = description.agreed(name);
            if (value != null && isEntry(name)) {
                entries.add(new KeyValue(
                        key(name), value.isEmpty() ? null : value.substring(1).getBytes(ISO_8859_1)));
            }
        }
        return entries;
    }

    /** The keys that differ, and the first few that only some files have. */
    static Set<String> disputed(Description description) {
        Set<String> keys = new TreeSet<>();
        for (String name : description.disputed()) {
            if (isEntry(name)) {
                keys.add(new KeyValue(key(name), null).key());
            }
        }
        return keys;
    }

    /** Names a few keys for a note. */
    static String list(Set<String> keys) {
        List<String> listed = new ArrayList<>(keys).subList(0, Math.min(keys.size(), MAX_LISTED_KEYS));
        return String.join(", ", listed) + (listed.size() < keys.size() ? " and more" : "");
    }

    private static boolean isEntry(String name) {
        return name.indexOf(':') >= 0;
    }

    private static byte[] key(String name) {
        return name.substring(0, name.lastIndexOf(':')).getBytes(ISO_8859_1);
    }
}
