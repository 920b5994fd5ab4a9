package dev.marquetry.contract;

import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.StorageProvider;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Serves every scheme, and tells a watcher of each call first: the method's name, and its arguments as text. */
record Watched(Supplier<Storage> storages, BiConsumer<String, String> watcher) implements StorageProvider {
    @Override
    public boolean serves(String scheme) {
        return true;
    }

    @Override
    public Storage open() {
        Storage storage = storages.get();
        return (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    if (!method.getName().equals("close")) {
                        watcher.accept(method.getName(), Arrays.toString(arguments));
                    }
                    try {
                        return method.invoke(storage, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
