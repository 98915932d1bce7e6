package dev.ingot.codegen.layout;

import dev.ingot.codegen.value.Shape;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.vector.Encoding;

/// Assigns the fields of a row their offsets, after a header of fixed size. Fields are not aligned.
public final class RowFormat {
    private final int headerBytes;
    private int bytes;

    public RowFormat(int headerBytes) {
        this.headerBytes = headerBytes;
        this.bytes = headerBytes;
    }

    public RowField add(Shape shape) {
        return add(shape, shape.narrowestEncoding());
    }

    public RowField add(Shape shape, Encoding encoding) {
        int offset = bytes;
        bytes += encoding.width();
        return new RowField(shape.unordered(), encoding, offset, shape.nullable() ? addFlag() : null);
    }

    /// The offset of `size` bytes whose layout is the caller's.
    public int reserve(int size) {
        bytes += size;
        return bytes - size;
    }

    public RowFlag addFlag() {
        return new RowFlag(bytes++);
    }

    public int payloadBytes() {
        return RowBytes.padded(bytes - headerBytes);
    }

    public int stride() {
        return RowBytes.stride(headerBytes, payloadBytes());
    }
}
