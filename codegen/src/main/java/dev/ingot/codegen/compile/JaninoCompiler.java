package dev.ingot.codegen.compile;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.Objects;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;

/// Compiles with Janino, in a few milliseconds a class.
public final class JaninoCompiler implements JavaCompiler {
    @Override
    public byte[] compile(String className, String source, ClassLoader visible) {
        SimpleCompiler compiler = new SimpleCompiler();
        compiler.setParentClassLoader(visible);
        try {
            compiler.cook(source);
        } catch (CompileException rejected) {
            throw new QueryException(
                    SqlState.ENGINE_BUG,
                    "generated code does not compile: " + rejected.getMessage() + "\n" + source,
                    rejected);
        }
        return Objects.requireNonNull(compiler.getBytecodes().get(className));
    }
}
