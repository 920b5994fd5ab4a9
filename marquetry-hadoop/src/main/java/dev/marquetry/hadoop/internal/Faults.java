package dev.marquetry.hadoop.internal;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.failure.Reasons;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.PrivilegedExceptionAction;
import org.apache.hadoop.fs.ClusterStorageCapacityExceededException;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;

/** Makes calls to Hadoop as a user, and words their errors. */
final class Faults {
    private Faults() {}

    /** A call to Hadoop. */
    interface Call<T> {
        T run() throws IOException;
    }

    /** A call to Hadoop that gives nothing back. */
    interface Step {
        void run() throws IOException;
    }

    /** Hadoop's client fails on an interrupted thread. A commit must end, so an interrupt waits until this returns. */
    static <T> T as(UserGroupInformation user, String action, String location, Call<T> call) {
        boolean interrupted = Thread.interrupted();
        try {
            return user.doAs((PrivilegedExceptionAction<T>) call::run);
        } catch (Failure failure) {
            throw failure;
        } catch (InterruptedException e) {
            interrupted = true;
            throw Failure.cancelled();
        } catch (UnsupportedFileSystemException e) {
            throw Failure.usage("Hadoop has no file system for " + location
                    + ". Check the scheme, or add its connector to Hadoop's class path");
        } catch (NoClassDefFoundError e) {
            throw Failure.storage(
                    "cannot " + action + " " + location + ": Hadoop lacks the class " + e.getMessage()
                            + ". Add all of its connector's jars to Hadoop's class path",
                    e);
        } catch (IOException | RuntimeException e) {
            // Hadoop reports bad names, unknown hosts and missing connectors as unchecked exceptions.
            if (Thread.currentThread().isInterrupted()) {
                throw Failure.cancelled();
            }
            throw Failure.storage("cannot " + action + " " + location + ": " + explain(e, user), e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    static void run(UserGroupInformation user, String action, String location, Step step) {
        boolean unused = as(user, action, location, () -> {
            step.run();
            return true;
        });
    }

    /** Reads or writes data, which an interrupt does stop. */
    static void transfer(UserGroupInformation user, String action, String location, Step step) {
        if (Thread.currentThread().isInterrupted()) {
            throw Failure.cancelled();
        }
        run(user, action, location, step);
    }

    /** Lets go of something whose contents no longer matter. */
    static void discard(UserGroupInformation user, Step close) {
        try {
            run(user, "close", "a file", close);
        } catch (Failure ignored) {
            // Hadoop frees its threads and buffers whatever closing reports.
        }
    }

    private static String explain(Exception fault, UserGroupInformation user) {
        for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
            if (cause instanceof FileNotFoundException) {
                return "no such file or folder. Check the path";
            }
            if (cause instanceof FileAlreadyExistsException) {
                return "something else has taken that name. Move it away, or choose another name";
            }
            if (cause instanceof AccessControlException) {
                return Reasons.of(cause) + ". Check what " + user.getShortUserName()
                        + " may do there and, under Kerberos, that kinit has been run";
            }
            if (cause instanceof ClusterStorageCapacityExceededException) {
                return Reasons.of(cause) + ". Free some space, or have the quota raised";
            }
            if (cause instanceof UnknownHostException
                    || cause instanceof ConnectException
                    || cause instanceof NoRouteToHostException
                    || cause instanceof SocketTimeoutException) {
                return "the cluster cannot be reached. Check the host and port, that it is running, and that"
                        + " HADOOP_CONF_DIR holds its configuration";
            }
        }
        return Reasons.of(fault) + ". Check the path and the cluster, then try again";
    }
}
