package dev.ingot.spark.scan;

import dev.ingot.runtime.source.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.spark.executor.InputMetrics;

/// A file whose reads show among the input of the task.
record CountedFile(InputFile file, InputMetrics metrics) implements InputFile {
    @Override
    public String name() {
        return file.name();
    }

    @Override
    public long length() {
        return file.length();
    }

    @Override
    public Ranges open() throws IOException {
        Ranges ranges = file.open();
        return new Ranges() {
            @Override
            public void read(long position, ByteBuffer target) throws IOException {
                metrics.incBytesRead(target.remaining());
                ranges.read(position, target);
            }

            @Override
            public void close() throws IOException {
                ranges.close();
            }
        };
    }
}
