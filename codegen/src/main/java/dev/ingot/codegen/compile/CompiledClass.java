package dev.ingot.codegen.compile;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.host.Trampolines;
import java.lang.classfile.ClassFile;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.reflect.Constructor;
import java.util.concurrent.atomic.AtomicBoolean;

/// A generated class in a loader of its own, so that it is unloaded once nothing refers to it.
public final class CompiledClass {
    private static final ClassLoader FOR_COMPILER = new RememberedMisses(Trampolines.VISIBLE);

    private final Constructor<?> constructor;
    private final byte[] classFile;
    private final AtomicBoolean used = new AtomicBoolean();

    public CompiledClass(JavaCompiler compiler, String className, String source) {
        classFile = compiler.compile(className, source, FOR_COMPILER);
        constructor =
                new Loader(Trampolines.VISIBLE).define(className, classFile).getConstructors()[0];
    }

    /// True the first time that it is asked, when the JIT has not yet seen the class.
    public boolean claimFirstRun() {
        return !used.getAndSet(true);
    }

    public Object instantiate() {
        try {
            return constructor.newInstance();
        } catch (ReflectiveOperationException failure) {
            throw new QueryException(SqlState.ENGINE_BUG, "a generated class cannot be instantiated", failure);
        }
    }

    /// The bytes of bytecode in its largest method.
    public int largestMethod() {
        return ClassFile.of().parse(classFile).methods().stream()
                .flatMap(method -> method.code().stream())
                .mapToInt(code -> ((CodeAttribute) code).codeLength())
                .max()
                .orElse(0);
    }

    private static final class Loader extends ClassLoader {
        Loader(ClassLoader parent) {
            super(parent);
        }

        Class<?> define(String name, byte[] classFile) {
            return defineClass(name, classFile, 0, classFile.length);
        }
    }
}
