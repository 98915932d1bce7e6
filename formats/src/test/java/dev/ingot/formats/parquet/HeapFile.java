package dev.ingot.formats.parquet;

import dev.ingot.runtime.source.InputFile;
import java.nio.ByteBuffer;

/// A file as a host would supply it. It counts what is open and what has been read.
public final class HeapFile implements InputFile {
    private final byte[] bytes;
    int openCount;
    long bytesRead;

    public HeapFile(byte[] bytes) {
        this.bytes = bytes;
    }

    ParquetSource source() {
        return new ParquetSource(this);
    }

    @Override
    public String name() {
        return "heap.parquet";
    }

    @Override
    public long length() {
        return bytes.length;
    }

    @Override
    public Ranges open() {
        openCount++;
        return new Ranges() {
            @Override
            public void read(long position, ByteBuffer target) {
                bytesRead += target.remaining();
                target.put(bytes, Math.toIntExact(position), target.remaining());
            }

            @Override
            public void close() {
                openCount--;
            }
        };
    }
}
