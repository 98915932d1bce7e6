package dev.ingot;

import dev.ingot.runtime.host.JavaAggregator;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Modifier;
import java.util.function.Supplier;

/// Finds the methods of a [JavaAggregate].
final class JavaAggregates {
    private JavaAggregates() {}

    static JavaAggregator named(String name, Supplier<? extends JavaAggregate<?>> create) {
        Class<?> state = create.get().getClass();
        MethodHandle result = method(state, "result");
        if (result.type().parameterCount() != 1) {
            throw new IllegalArgumentException("the method result of " + state.getName() + " must take nothing");
        }
        return new JavaAggregator(
                name,
                method(Supplier.class, "get").bindTo(create),
                method(state, "add"),
                method(JavaAggregate.class, "merge"),
                result);
    }

    private static MethodHandle method(Class<?> owner, String name) {
        return JavaFunction.handle(JavaFunction.only(
                owner,
                "public method named " + name,
                each -> each.getName().equals(name) && !each.isBridge() && !Modifier.isStatic(each.getModifiers())));
    }
}
