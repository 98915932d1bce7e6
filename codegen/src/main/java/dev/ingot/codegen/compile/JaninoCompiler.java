package dev.ingot.codegen.compile;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.InternalCompilerException;
import org.codehaus.janino.SimpleCompiler;
import org.jspecify.annotations.Nullable;

/// Compiles with Janino, in a few milliseconds a class.
public final class JaninoCompiler implements JavaCompiler {
    @Override
    public byte[] compile(String className, String source, ClassLoader visible) {
        SimpleCompiler compiler = new SimpleCompiler();
        compiler.setParentClassLoader(visible);
        try {
            compiler.cook(Reader.of(source));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        } catch (InternalCompilerException failure) {
            throw isTooLarge(failure)
                    ? new QueryException(
                            SqlState.TOO_COMPLEX, "the statement needs more code than a class can hold", failure)
                    : failure;
        } catch (CompileException rejected) {
            throw new QueryException(
                    SqlState.ENGINE_BUG,
                    "generated code does not compile: " + rejected.getMessage() + "\n" + source,
                    rejected);
        }
        return Objects.requireNonNull(compiler.getBytecodes().get(className));
    }

    private static boolean isTooLarge(@Nullable Throwable failure) {
        return failure != null
                && (String.valueOf(failure.getMessage()).matches("(?s).*(past JVM limit|beyond 64 KB).*")
                        || isTooLarge(failure.getCause()));
    }
}
