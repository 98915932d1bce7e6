package dev.ingot.formats.text;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.kernel.ByteMasks;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A stretch of a text file in memory, followed by zeros. For one thread.
public final class Window implements AutoCloseable {
    /// The zeros that follow the text.
    public static final int PADDING = 2 * ByteMasks.BLOCK;

    public static final String ENCODING_HINT =
            "name the file's encoding with the option encoding, such as 'windows-1252' or 'UTF-16'";

    private static final int STEP = 1 << 16;

    private final Allocator allocator;
    private @Nullable InputFile file;
    private InputFile.@Nullable Ranges ranges;
    private long address;
    private int capacity;
    private long offset;
    private int length;
    private ByteBuffer undecoded = ByteBuffer.allocate(0);
    private CharBuffer decoded = CharBuffer.allocate(0);

    public Window(Allocator allocator) {
        this.allocator = allocator;
    }

    /// Reads the bytes from `from` up to `to`, as far as the file has them.
    public void load(InputFile source, long from, long to) {
        offset = Math.max(from, 0);
        length = Math.toIntExact(Math.min(to, source.length()) - offset);
        if (length + PADDING > capacity) {
            capacity = length + length / 8 + PADDING;
            if (address != 0) {
                allocator.free(address);
                address = 0;
            }
            address = allocator.allocate(capacity);
        }
        try {
            if (ranges == null || !source.equals(file)) {
                close();
                file = source;
                ranges = source.open();
            }
            ranges.read(offset, Memory.segment(address, length).asByteBuffer());
        } catch (IOException failure) {
            throw FileErrors.at(source.name(), FileErrors.of(failure));
        }
        Memory.fill(address + length, PADDING, (byte) 0);
    }

    public long address() {
        return address;
    }

    public int length() {
        return length;
    }

    /// Where the window starts in its file.
    public long offset() {
        return offset;
    }

    /// The place in the window of an offset in the file.
    public int position(long fileOffset) {
        return (int) (fileOffset - offset);
    }

    public byte get(int position) {
        return Memory.getByte(address + position);
    }

    public boolean endsFile() {
        return offset + length == Objects.requireNonNull(file).length();
    }

    /// Has the JDK check the text, unless all of it is ASCII.
    public void requireUtf8(int start, int end) {
        if (ByteMasks.isAscii(address + start, Math.ceilDiv(end - start, ByteMasks.BLOCK))) {
            return;
        }
        if (undecoded.capacity() == 0) {
            undecoded = ByteBuffer.allocate(STEP);
            decoded = CharBuffer.allocate(STEP);
        }
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        for (int at = start; at < end; at += undecoded.position()) {
            int bytes = Math.min(STEP, end - at);
            Memory.getBytes(address + at, undecoded.array(), 0, bytes);
            CoderResult result =
                    decoder.reset().decode(undecoded.clear().limit(bytes), decoded.clear(), at + bytes == end);
            if (result.isError()) {
                throw new Malformed(at + undecoded.position(), "the text is not valid UTF-8", ENCODING_HINT);
            }
        }
    }

    /// The error with its file and line. Counting the lines moves the window.
    public QueryException locate(Malformed fault) {
        InputFile source = Objects.requireNonNull(file);
        long end = offset + Math.min(fault.position(), length);
        LineCounter lines = new LineCounter();
        for (long from = 0; from < end; from += STEP) {
            load(source, from, Math.min(end, from + STEP));
            for (int position = 0; position < length; position++) {
                lines.add(get(position));
            }
        }
        return fault.at(lines.place(source.name()));
    }

    @Override
    public void close() {
        InputFile.Ranges open = ranges;
        ranges = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException failure) {
            throw FileErrors.of(failure);
        }
    }
}
