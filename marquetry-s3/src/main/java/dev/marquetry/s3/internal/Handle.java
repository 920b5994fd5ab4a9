package dev.marquetry.s3.internal;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What any process needs to complete or abort an upload. The format is described in docs/storage.md, and every later
 * release must be able to read version 1.
 *
 * @param key the final key, in the handle's own bucket
 * @param token what the completed object will have in its metadata
 * @param upload the upload's id, which is empty until all its parts are there
 * @param parts their ETags
 * @param kmsKey the key that the upload is encrypted with, or empty
 */
record Handle(
        String key, String token, String upload, long length, List<String> parts, String kmsKey, Set<String> grants) {
    /** User metadata that marks an object as a handle, and gives its format's version. */
    static final String FORMAT = "marquetry-handle";

    static final String VERSION = "1";

    /** Says that an upload is about to begin, so that it can be found after a crash. */
    static Handle intent(String key, String token) {
        return new Handle(key, token, "", 0, List.of(), "", Set.of());
    }

    boolean isWhole() {
        return !upload.isEmpty();
    }

    String text() {
        Properties fields = new Properties();
        fields.setProperty("key", key);
        fields.setProperty("token", token);
        fields.setProperty("upload", upload);
        fields.setProperty("length", Long.toString(length));
        fields.setProperty("parts", String.join("\n", parts));
        fields.setProperty("kms-key", kmsKey);
        fields.setProperty("grants", String.join("\n", grants));
        StringWriter text = new StringWriter();
        try {
            fields.store(text, null);
        } catch (IOException e) {
            throw new AssertionError("a string cannot fail", e);
        }
        return text.toString();
    }

    /** Null if the text is no handle. */
    static @Nullable Handle parse(String text) {
        Properties fields = new Properties();
        try {
            fields.load(new StringReader(text));
            Handle handle = new Handle(
                    fields.getProperty("key", ""),
                    fields.getProperty("token", ""),
                    fields.getProperty("upload", ""),
                    Long.parseLong(fields.getProperty("length", "")),
                    fields.getProperty("parts", "").lines().toList(),
                    fields.getProperty("kms-key", ""),
                    Set.copyOf(fields.getProperty("grants", "").lines().toList()));
            return handle.key.isEmpty() || handle.token.isEmpty() ? null : handle;
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }
}
