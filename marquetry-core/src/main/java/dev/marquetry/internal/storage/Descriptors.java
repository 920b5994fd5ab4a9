package dev.marquetry.internal.storage;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** The process's limit on open files. */
public final class Descriptors {
    private static final int MOST_FOR_OUTPUT = 1024;

    private Descriptors() {}

    /** How many output files may be open. The rest of the limit is left to inputs, spills and the JVM. */
    public static int forOutput() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? (int) Math.min(MOST_FOR_OUTPUT, unix.getMaxFileDescriptorCount() / 4)
                : MOST_FOR_OUTPUT;
    }
}
