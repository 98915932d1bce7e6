package dev.ingot.runtime.host;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.Errors;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Takes the records of one class apart, and makes them. The class need not be public.
public final class RecordClass {
    private static final ClassValue<RecordClass> ALL = new ClassValue<>() {
        @Override
        protected RecordClass computeValue(Class<?> type) {
            return new RecordClass(type);
        }
    };

    private final List<RecordComponent> components;
    private final Method[] accessors;
    private final Constructor<?> constructor;

    private RecordClass(Class<?> type) {
        components = List.of(type.getRecordComponents());
        accessors = components.stream().map(RecordComponent::getAccessor).toArray(Method[]::new);
        try {
            constructor = type.getDeclaredConstructor(
                    components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException impossible) {
            throw new IllegalStateException("every record has a canonical constructor", impossible);
        }
        if (!constructor.trySetAccessible()) {
            throw Errors.invalidArgument("the record " + type.getName() + " is neither public nor in an open package");
        }
        Arrays.stream(accessors).forEach(Method::trySetAccessible);
    }

    public static RecordClass of(Class<?> type) {
        return ALL.get(type);
    }

    public List<RecordComponent> components() {
        return components;
    }

    public @Nullable Object component(Object record, int index) {
        try {
            return accessors[index].invoke(record);
        } catch (ReflectiveOperationException thrown) {
            throw failed(thrown);
        }
    }

    public Object create(@Nullable Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException thrown) {
            throw failed(thrown);
        }
    }

    private QueryException failed(ReflectiveOperationException thrown) {
        return HostErrors.failed(
                "the record " + constructor.getName(),
                thrown instanceof InvocationTargetException call ? call.getTargetException() : thrown);
    }
}
