package dev.ingot.runtime.host;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandle;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/// Makes a static method of a method handle, for generated code to call like any built-in function.
///
/// The handle is a constant of the method's class, so the JIT inlines through it into the host's code, whichever
/// loader that came from. The class is unloaded once neither its function nor a compiled pipeline refers to it.
public final class Trampolines {
    /// The name of the one method of each class.
    public static final String METHOD = "call";

    /// Finds Ingot's own classes and the trampolines, which is all that generated code refers to.
    public static final ClassLoader VISIBLE = new ClassLoader(Trampolines.class.getClassLoader()) {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            WeakReference<Class<?>> defined = DEFINED.get(name);
            Class<?> trampoline = defined == null ? null : defined.get();
            return trampoline == null ? getParent().loadClass(name) : trampoline;
        }
    };

    private static final String TARGET = "TARGET";
    private static final AtomicLong NUMBERS = new AtomicLong();
    private static final Map<String, WeakReference<Class<?>>> DEFINED = new ConcurrentHashMap<>();

    private Trampolines() {}

    /// A class whose [#METHOD] calls `target`, which takes and gives only primitives and Ingot's classes.
    public static Class<?> define(MethodHandle target) {
        String name = "dev.ingot.host.JavaFunction" + NUMBERS.incrementAndGet();
        ClassDesc self = ClassDesc.of(name);
        MethodTypeDesc signature = target.type().describeConstable().orElseThrow();
        byte[] classFile = ClassFile.of()
                .build(
                        self,
                        type -> type.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL)
                                .withField(
                                        TARGET,
                                        ConstantDescs.CD_MethodHandle,
                                        ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_FINAL)
                                .withMethodBody(
                                        ConstantDescs.CLASS_INIT_NAME,
                                        ConstantDescs.MTD_void,
                                        ClassFile.ACC_STATIC,
                                        code -> initialize(code, self))
                                .withMethodBody(
                                        METHOD,
                                        signature,
                                        ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC,
                                        code -> call(code, self, signature)));
        Class<?> defined = new Loader(target).define(name, classFile);
        DEFINED.values().removeIf(reference -> reference.refersTo(null));
        DEFINED.put(name, new WeakReference<>(defined));
        return defined;
    }

    /// `TARGET = (MethodHandle) ((Supplier) Self.class.getClassLoader()).get()`.
    private static void initialize(CodeBuilder code, ClassDesc self) {
        ClassDesc supplier = ClassDesc.of(Supplier.class.getName());
        code.ldc(self)
                .invokevirtual(
                        ConstantDescs.CD_Class,
                        "getClassLoader",
                        MethodTypeDesc.of(ClassDesc.of(ClassLoader.class.getName())))
                .checkcast(supplier)
                .invokeinterface(supplier, "get", MethodTypeDesc.of(ConstantDescs.CD_Object))
                .checkcast(ConstantDescs.CD_MethodHandle)
                .putstatic(self, TARGET, ConstantDescs.CD_MethodHandle)
                .return_();
    }

    /// `return TARGET.invokeExact(parameters)`.
    private static void call(CodeBuilder code, ClassDesc self, MethodTypeDesc signature) {
        code.getstatic(self, TARGET, ConstantDescs.CD_MethodHandle);
        for (int index = 0; index < signature.parameterCount(); index++) {
            code.loadLocal(TypeKind.from(signature.parameterType(index)), code.parameterSlot(index));
        }
        code.invokevirtual(ConstantDescs.CD_MethodHandle, "invokeExact", signature)
                .return_(TypeKind.from(signature.returnType()));
    }

    private static final class Loader extends ClassLoader implements Supplier<MethodHandle> {
        private final MethodHandle target;

        Loader(MethodHandle target) {
            super(Trampolines.class.getClassLoader());
            this.target = target;
        }

        Class<?> define(String name, byte[] classFile) {
            return defineClass(name, classFile, 0, classFile.length);
        }

        @Override
        public MethodHandle get() {
            return target;
        }
    }
}
