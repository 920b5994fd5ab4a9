package dev.marquetry.internal.metadata;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.marquetry.internal.parquet.footer.KeyValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a list of key-values among the properties of a {@link Description}, byte for byte. A property's name is the
 * key, a colon, and the number of times that the key came before; its value starts with {@code =} unless it is missing.
 */
final class KeyValues {
    private KeyValues() {}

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
        for (Map.Entry<String, String> property : description.agreed().entrySet()) {
            String name = property.getKey();
            String value = property.getValue();
            if (isEntry(name)) {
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

    static int indexOf(List<KeyValue> entries, String key) {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).key().equals(key)) {
                return i;
            }
        }
        return -1;
    }

    /** Puts an entry in the place of its key, or else at the end. Null removes the key. */
    static void replace(List<KeyValue> entries, String key, @Nullable KeyValue entry) {
        int index = indexOf(entries, key);
        if (index >= 0) {
            entries.remove(index);
        }
        if (entry != null) {
            entries.add(index >= 0 ? index : entries.size(), entry);
        }
    }

    private static boolean isEntry(String name) {
        return name.indexOf(':') >= 0;
    }

    private static byte[] key(String name) {
        return name.substring(0, name.lastIndexOf(':')).getBytes(ISO_8859_1);
    }
}
