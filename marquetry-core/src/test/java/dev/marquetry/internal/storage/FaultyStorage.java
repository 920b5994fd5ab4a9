package dev.marquetry.internal.storage;

import dev.marquetry.internal.failure.Failure;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;

/** Local storage that records every call, also those on the files and locks it hands out, and fails a chosen one. */
public final class FaultyStorage {
    public static final String MESSAGE = "injected fault";

    /** Stands for the death of the process: no later call reaches the disk. */
    public static final class Killed extends Error {}

    private static final List<Class<?>> WRAPPED =
            List.of(InputFile.class, NewFile.class, ScratchFile.class, Storage.Lock.class);
    private static final List<String> NEVER_FAIL = List.of(
            "length",
            "abort",
            "scratchFolder",
            "toString",
            "hasFolders",
            "movesByCopying",
            "concurrency",
            "finishLater");
    /** Made of other calls, any of which can fail. */
    private static final List<String> COMPOUND = List.of("deleteAll", "deleteTree");

    private final int faultyCall;
    private final boolean fatal;
    private final List<String> calls = new ArrayList<>();
    private final List<Storage.Lock> locks = new ArrayList<>();
    private final Storage storage = (Storage) wrap(Storage.class, new LocalStorage());

    private FaultyStorage(int faultyCall, boolean fatal) {
        this.faultyCall = faultyCall;
        this.fatal = fatal;
    }

    public static FaultyStorage recording() {
        return new FaultyStorage(Integer.MAX_VALUE, false);
    }

    /** Throws a storage failure in place of one call, counted from zero. */
    public static FaultyStorage failingAt(int call) {
        return new FaultyStorage(call, false);
    }

    /** Throws {@link Killed} in place of one call and all that follow, and frees the locks as the system would. */
    public static FaultyStorage killedAt(int call) {
        return new FaultyStorage(call, true);
    }

    public Storage storage() {
        return storage;
    }

    /** Whether the chosen call was reached. A loop over all calls ends when it was not. */
    public synchronized boolean fired() {
        return calls.size() > faultyCall;
    }

    /** Each call so far, as the method's name and any location it was given first. */
    public synchronized List<String> calls() {
        return List.copyOf(calls);
    }

    private Object wrap(Class<?> type, Object real) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            String name = method.getName();
            if (COMPOUND.contains(name)) {
                return InvocationHandler.invokeDefault(proxy, method, arguments);
            }
            if (real instanceof InputFile file && name.equals("close")) {
                // A close that fails has still freed its descriptor.
                file.close();
            }
            if (!NEVER_FAIL.contains(name) && !(real instanceof ScratchFile && name.equals("close"))) {
                count(arguments != null && arguments[0] instanceof String location ? name + " " + location : name);
            }
            try {
                Object result = method.invoke(real, arguments);
                if (result instanceof Storage.Lock lock) {
                    remember(lock);
                }
                return result != null && WRAPPED.contains(method.getReturnType())
                        ? wrap(method.getReturnType(), result)
                        : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    private synchronized void remember(Storage.Lock lock) {
        locks.add(lock);
    }

    private synchronized void count(String call) {
        calls.add(call);
        if (fatal && fired()) {
            locks.forEach(Storage.Lock::close);
            throw new Killed();
        }
        if (calls.size() - 1 == faultyCall) {
            throw Failure.storage(MESSAGE + " in " + call, null);
        }
    }
}
