package dev.ingot.spark.data;

import dev.ingot.codegen.compile.JaninoCompiler;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.execution.SparkPlan;

/// A subclass of one of Spark's operators, compiled on the driver from a resource.
///
/// Adaptive execution and reuse take only an `Exchange`, and partition pruning lives in `FileSourceScanExec`, but
/// `javac` lets no class extend either: Scala gives some of their final methods no generic signature, so these seem to
/// return the wrong type. Janino knows no generics, and neither does the JVM. A resource holds only overrides, and
/// leaves the work to ordinary classes.
public final class Subclass<T extends SparkPlan> {
    private final Constructor<?> constructor;
    private final Class<T> parent;

    /// @param home of a class in the package that has the resource, and that gets the subclass
    public Subclass(MethodHandles.Lookup home, Class<T> parent, String name) {
        this.parent = parent;
        Class<?> neighbour = home.lookupClass();
        try (InputStream resource = Objects.requireNonNull(neighbour.getResourceAsStream(name + ".janino"))) {
            byte[] bytecode = new JaninoCompiler()
                    .compile(
                            neighbour.getPackageName() + "." + name,
                            new String(resource.readAllBytes(), StandardCharsets.UTF_8),
                            neighbour.getClassLoader());
            constructor = home.defineClass(bytecode).getConstructors()[0];
        } catch (IOException | IllegalAccessException failure) {
            throw new LinkageError("cannot define " + name, failure);
        }
    }

    /// An operator to take the place of `replaced`, made of that one's arguments with `children` for its own.
    public T create(T replaced, SparkPlan... children) {
        Iterator<SparkPlan> rest = List.of(children).iterator();
        Object[] arguments = new Object[replaced.productArity()];
        Arrays.setAll(
                arguments,
                index -> replaced.productElement(index) instanceof SparkPlan
                        ? rest.next()
                        : replaced.productElement(index));
        try {
            T created = parent.cast(constructor.newInstance(arguments));
            created.copyTagsFrom(replaced);
            return created;
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("cannot make " + constructor.getName(), failure);
        }
    }
}
