package dev.ingot.jdbc;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.ingot.runtime.host.JavaTypes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/// Makes instances of an abstract [JdbcObject], from a subclass in which each method that it lacks returns what
/// [JdbcObject#absent] does. Unlike a proxy, that adds nothing to a call of a method that it has.
final class Stubs {
    private static final ClassValue<Constructor<?>> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> partial) {
            try {
                return MethodHandles.lookup()
                        .defineHiddenClass(subclass(partial), true)
                        .lookupClass()
                        .getConstructors()[0];
            } catch (IllegalAccessException failure) {
                throw new LinkageError(partial.getName(), failure);
            }
        }
    };

    private Stubs() {}

    /// @param arguments those of the class's one constructor, which must not throw
    static <T extends JdbcObject> T create(Class<T> partial, @Nullable Object... arguments) {
        try {
            return partial.cast(CONSTRUCTORS.get(partial).newInstance(arguments));
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError(partial.getName(), failure);
        }
    }

    private static byte[] subclass(Class<?> partial) {
        ClassDesc parent = describe(partial);
        MethodTypeDesc constructor = describe(void.class, partial.getDeclaredConstructors()[0].getParameterTypes());
        return ClassFile.of().build(ClassDesc.of(partial.getName() + "$Whole"), whole -> {
            whole.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL).withSuperclass(parent);
            whole.withMethodBody(INIT_NAME, constructor, ClassFile.ACC_PUBLIC, code -> {
                code.aload(0);
                for (int index = 0; index < constructor.parameterCount(); index++) {
                    code.loadLocal(TypeKind.from(constructor.parameterType(index)), code.parameterSlot(index));
                }
                code.invokespecial(parent, INIT_NAME, constructor).return_();
            });
            for (Method method : partial.getMethods()) {
                if (Modifier.isAbstract(method.getModifiers())) {
                    whole.withMethodBody(
                            method.getName(),
                            describe(method.getReturnType(), method.getParameterTypes()),
                            ClassFile.ACC_PUBLIC,
                            code -> stub(code, parent, method));
                }
            }
        });
    }

    private static void stub(CodeBuilder code, ClassDesc parent, Method method) {
        Class<?> result = method.getReturnType();
        code.aload(0)
                .loadConstant(method.getName())
                .invokevirtual(parent, "absent", MethodTypeDesc.of(CD_Object, CD_String));
        if (result != void.class) {
            ClassDesc boxed = describe(JavaTypes.boxed(result));
            code.checkcast(boxed);
            if (result.isPrimitive()) {
                code.invokevirtual(boxed, result.getName() + "Value", MethodTypeDesc.of(describe(result)));
            }
        }
        code.return_(TypeKind.from(result));
    }

    private static ClassDesc describe(Class<?> type) {
        return type.describeConstable().orElseThrow();
    }

    private static MethodTypeDesc describe(Class<?> result, Class<?>[] parameters) {
        return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
    }
}
