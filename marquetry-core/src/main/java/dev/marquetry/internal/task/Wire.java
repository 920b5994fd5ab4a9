package dev.marquetry.internal.task;

import dev.marquetry.internal.parquet.footer.SchemaBytes;
import dev.marquetry.internal.schema.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/**
 * Objects as bytes, between the processes of one job, which all run the same code. This is Java's serialisation, with
 * every record, list and schema allowed too: they are plain data, and most have no other reason to know of clusters.
 */
public final class Wire {
    private static final ClassValue<Form> FORMS = new ClassValue<>() {
        @Override
        protected Form computeValue(Class<?> type) {
            return new Form(type);
        }
    };

    /** The libraries on a cluster's class path are no part of any message. */
    private static final ObjectInputFilter OWN_CLASSES =
            ObjectInputFilter.Config.createFilter("dev.marquetry.**;java.base/*;!*");

    private Wire() {}

    public static byte[] write(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new Output(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller knows what it wrote.
    public static <T> T read(byte[] bytes) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            in.setObjectInputFilter(OWN_CLASSES);
            return (T) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("the machines of the cluster do not run the same version", e);
        }
    }

    private static final class Output extends ObjectOutputStream {
        Output(OutputStream target) throws IOException {
            super(target);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object value) throws IOException {
            if (value instanceof Serializable) {
                return value;
            }
            if (value instanceof List<?> list) {
                return new ArrayList<>(list);
            }
            if (value instanceof Schema schema) {
                return new SentSchema(SchemaBytes.encode(schema));
            }
            try {
                return value instanceof Record
                        ? new SentRecord(
                                value.getClass(), FORMS.get(value.getClass()).components(value))
                        : value;
            } catch (ReflectiveOperationException e) {
                throw new IOException(e);
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never modified or compared.
    private record SentSchema(byte[] thrift) implements Serializable {
        private Object readResolve() {
            return SchemaBytes.decode(thrift);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never modified or compared.
    private record SentRecord(Class<?> type, Object[] components) implements Serializable {
        private Object readResolve() throws ReflectiveOperationException {
            return FORMS.get(type).constructor.newInstance(components);
        }
    }

    /** How a record is taken apart and put together. */
    private static final class Form {
        private final List<Method> accessors = new ArrayList<>();
        private final Constructor<?> constructor;

        Form(Class<?> type) {
            for (RecordComponent component : type.getRecordComponents()) {
                component.getAccessor().setAccessible(true);
                accessors.add(component.getAccessor());
            }
            try {
                constructor = type.getDeclaredConstructor(
                        accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new));
            } catch (NoSuchMethodException e) {
                throw new AssertionError("every record has a canonical constructor", e);
            }
            constructor.setAccessible(true);
        }

        Object[] components(Object value) throws ReflectiveOperationException {
            Object[] components = new Object[accessors.size()];
            for (int i = 0; i < components.length; i++) {
                components[i] = accessors.get(i).invoke(value);
            }
            return components;
        }
    }
}
