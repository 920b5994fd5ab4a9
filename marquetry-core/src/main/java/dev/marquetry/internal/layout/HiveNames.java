package dev.marquetry.internal.layout;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.Locations;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of {@code key=value} folders, as text. We write Spark's spelling and read every engine's. */
public final class HiveNames {
    public static final String NULL_MARKER = "__HIVE_DEFAULT_PARTITION__";

    private static final String ESCAPED = "\"#%'*/:=?\\[]^{\u007f" + (File.separatorChar == '\\' ? " <>|" : "");
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    /**
     * A folder's name, decoded.
     *
     * @param value null for the null marker
     * @param bareNull the value is an unescaped {@code NULL}, which older DuckDB wrote for null: so it is null in a key
     *     that is not text
     */
    public record Segment(String key, @Nullable String value, boolean bareNull) {}

    private HiveNames() {}

    /** The name of the folder for a key's value. */
    public static String segment(String key, @Nullable String value) {
        return escapeKey(key) + "=" + escapeValue(value);
    }

    public static String escapeKey(String key) {
        // Every reader skips a folder that starts with a dot.
        return escape(key, key.startsWith("."));
    }

    public static String escapeValue(@Nullable String value) {
        if (value == null) {
            return NULL_MARKER;
        }
        if (value.equals(NULL_MARKER)) {
            throw Failure.unsupported("the text " + NULL_MARKER + " cannot name a folder, as readers take it for null."
                    + " Change that value, or partition by another key");
        }
        return escape(value, value.equalsIgnoreCase("NULL"));
    }

    private static String escape(String text, boolean escapeFirst) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean droppedByWindows = c == '.' && i == text.length() - 1 && File.separatorChar == '\\';
            if (c < ' ' || ESCAPED.indexOf(c) >= 0 || (i == 0 && escapeFirst) || droppedByWindows) {
                HEX.toHexDigits(escaped.append('%'), (byte) c);
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }

    /** Decodes runs of {@code %XX} as UTF-8. A plus, a stray percent sign and a run that is not UTF-8 stay as they are. */
    public static String unescape(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        StringBuilder plain = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int end = i;
            while (isEscape(text, end)) {
                end += 3;
            }
            if (end == i) {
                plain.append(text.charAt(i++));
            } else {
                plain.append(decode(text.substring(i, end)));
                i = end;
            }
        }
        return plain.toString();
    }

    private static boolean isEscape(String text, int at) {
        return at + 2 < text.length()
                && text.charAt(at) == '%'
                && HexFormat.isHexDigit(text.charAt(at + 1))
                && HexFormat.isHexDigit(text.charAt(at + 2));
    }

    private static CharSequence decode(String run) {
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(HEX.parseHex(run.replace("%", ""))));
        } catch (CharacterCodingException e) {
            return run; // Replacement characters would merge distinct partitions.
        }
    }

    /** Whether a folder's name has the form {@code key=value}. */
    public static boolean isPartition(String name) {
        return name.indexOf('=') > 0;
    }

    /** Whether readers skip a name: other writers' markers and work folders, checksums, and our staging. */
    public static boolean isHidden(String name, boolean folder) {
        return name.startsWith(".") || (name.startsWith("_") && !(folder && isPartition(name)));
    }

    /** Decodes a folder's name, or gives null if it is not {@code key=value}. */
    public static @Nullable Segment parse(String name) {
        if (!isPartition(name)) {
            return null;
        }
        int equals = name.indexOf('=');
        String value = name.substring(equals + 1);
        return new Segment(
                unescape(name.substring(0, equals)),
                value.equals(NULL_MARKER) ? null : unescape(value),
                value.equals("NULL"));
    }

    /** The {@code key=value} folders on a path of folders, outermost first. */
    public static List<Segment> parsePath(String path) {
        List<Segment> segments = new ArrayList<>();
        for (String name : path.split("/", -1)) {
            Segment segment = parse(name);
            if (segment != null) {
                segments.add(segment);
            }
        }
        return segments;
    }

    /** The value of each key on a path of folders, outermost first. */
    public static Map<String, @Nullable String> values(String path) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (Segment segment : parsePath(path)) {
            values.put(segment.key(), segment.value());
        }
        return Collections.unmodifiableMap(values);
    }

    /** Text that is equal for two paths of folders exactly when they spell the same partition. */
    public static String identity(String path) {
        return identity(parsePath(path));
    }

    /** The same for folders that are decoded. */
    public static String identity(List<Segment> path) {
        StringBuilder identity = new StringBuilder();
        for (Segment segment : path) {
            identity.append(escape(segment.key(), false)).append('=');
            identity.append(segment.value() == null ? "%" : escape(segment.value(), false))
                    .append('/');
        }
        return identity.toString();
    }

    /** The root of the dataset that a resolved folder is part of: the folder above its {@code key=value} folders. */
    public static String root(String folder) {
        String root = folder;
        while (isPartition(Locations.name(root))) {
            root = Locations.folderOf(root);
        }
        return root;
    }
}
