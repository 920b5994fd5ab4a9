package dev.marquetry.s3.internal;

import dev.marquetry.internal.failure.Failure;

/** A bucket and a key, which is empty for the bucket itself. A location is not a URL: nothing in it is escaped. */
record ObjectName(String bucket, String key) {
    private static final String SCHEME = "s3://";

    static ObjectName of(String location) {
        int slash = location.indexOf('/', SCHEME.length());
        String bucket = location.substring(SCHEME.length(), slash < 0 ? location.length() : slash);
        if (bucket.isEmpty() || bucket.contains(":") || bucket.contains("@")) {
            // Not quoted, as it may hold a password.
            throw Failure.usage("an S3 location is s3://BUCKET/KEY, with no host, port or credentials."
                    + " Set those with AWS_ENDPOINT_URL and the other AWS_ variables");
        }
        String path = slash < 0 ? "" : location.substring(slash + 1);
        if (path.isEmpty()) {
            return new ObjectName(bucket, "");
        }
        String key = path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
        for (String name : key.split("/", -1)) {
            requirePlain(name, location);
        }
        return new ObjectName(bucket, key);
    }

    /** S3 allows such keys, but servers and other readers disagree on which object they mean. */
    static void requirePlain(String name, String location) {
        if (name.isEmpty() || name.equals(".") || name.equals("..")) {
            throw Failure.unsupported(location + " has two slashes in a row, or a folder named . or .., which readers"
                    + " take in different ways. Correct the location, or rename the objects");
        }
    }

    /** What the keys in the folder of this name start with. */
    String prefix() {
        return key.isEmpty() ? "" : key + "/";
    }

    ObjectName withKey(String other) {
        return new ObjectName(bucket, other);
    }

    String location() {
        return SCHEME + bucket + "/" + key;
    }
}
