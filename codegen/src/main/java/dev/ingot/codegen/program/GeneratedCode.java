package dev.ingot.codegen.program;

/// The superclass of generated classes. Each thread has an instance of its own.
public abstract class GeneratedCode {
    private long[] numbers = new long[0];
    private Object[] objects = new Object[0];

    private Object[] shared = new Object[0];

    public abstract void run(int entry);

    public final long number(int index) {
        return numbers[index];
    }

    public final Object object(int index) {
        return objects[index];
    }

    public final Object shared(int index) {
        return shared[index];
    }

    final void bind(long[] numbers, Object[] objects, Object[] shared) {
        this.shared = shared;
        this.numbers = numbers;
        this.objects = objects;
    }
}
