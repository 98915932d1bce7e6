package dev.ingot.codegen.compile;

/// Turns the source of one class in the unnamed package into its class file.
public interface JavaCompiler {
    /// The class file, where `visible` finds the classes that the source names.
    byte[] compile(String className, String source, ClassLoader visible);
}
