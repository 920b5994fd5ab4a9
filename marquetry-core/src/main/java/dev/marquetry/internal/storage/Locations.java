package dev.marquetry.internal.storage;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Arithmetic on resolved locations, which are names joined by {@code /} on every storage. */
public final class Locations {
    private Locations() {}

    /** The scheme of {@code scheme://authority/path} in lower case, or null for a local path. */
    public static @Nullable String scheme(String location) {
        int end = location.indexOf("://");
        // One letter is a Windows drive.
        boolean scheme = end > 1 && location.indexOf('/') == end + 1;
        return scheme ? location.substring(0, end).toLowerCase(Locale.ROOT) : null;
    }

    /** Where the path starts in {@code scheme://authority/path}. */
    public static int pathStart(String location) {
        int slash = location.indexOf('/', location.indexOf("://") + 3);
        return slash < 0 ? location.length() : slash;
    }

    public static String name(String location) {
        return location.substring(location.lastIndexOf('/') + 1);
    }

    /** The folder that holds a location, or null at the top, which is the only location that ends in a slash. */
    public static @Nullable String parent(String location) {
        int slash = location.lastIndexOf('/');
        if (slash < 0 || slash == location.length() - 1) {
            return null;
        }
        boolean top = slash == location.indexOf('/', scheme(location) == null ? 0 : location.indexOf('/') + 2);
        return location.substring(0, top ? slash + 1 : slash);
    }

    /** The folder that holds a location; the top holds itself. */
    public static String folderOf(String location) {
        String parent = parent(location);
        return parent == null ? location : parent;
    }

    /** A path below a folder; the empty path is the folder itself. */
    public static String child(String folder, String path) {
        return path.isEmpty() || folder.endsWith("/") ? folder + path : folder + "/" + path;
    }

    /** The path from a folder to a location that it contains. */
    public static String relative(String folder, String location) {
        return location.substring(Math.min(location.length(), folder.length() + (folder.endsWith("/") ? 0 : 1)));
    }

    /** Whether a location is the folder or lies below it. */
    public static boolean contains(String folder, String location) {
        return location.startsWith(folder)
                && (location.length() == folder.length()
                        || folder.endsWith("/")
                        || location.charAt(folder.length()) == '/');
    }
}
