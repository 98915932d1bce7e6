package dev.ingot.formats.text;

import dev.ingot.runtime.source.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/// A file's bytes as a stream.
final class RangeStream extends InputStream {
    private final InputFile.Ranges ranges;
    private final long length;
    private long position;

    RangeStream(InputFile.Ranges ranges, long length) {
        this.ranges = ranges;
        this.length = length;
    }

    long position() {
        return position;
    }

    void seek(long target) {
        position = target;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int wanted) throws IOException {
        int bytes = Math.min(wanted, available());
        ranges.read(position, ByteBuffer.wrap(target, offset, bytes).slice());
        position += bytes;
        return bytes == 0 && wanted > 0 ? -1 : bytes;
    }

    @Override
    public int available() {
        return (int) Math.min(length - position, Integer.MAX_VALUE);
    }
}
