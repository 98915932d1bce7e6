package dev.ingot.runtime.window;

/// Works out one word for each row of a batch, from which generated code reads the function's value.
public interface WindowFunction {
    void compute(Places places, long words);

    static long slot(long words, int i) {
        return words + (long) i * Long.BYTES;
    }
}
