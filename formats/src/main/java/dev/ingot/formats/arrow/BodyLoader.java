package dev.ingot.formats.arrow;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.InputFile;
import io.airlift.compress.v3.zstd.ZstdJavaDecompressor;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// Goes through the fields of one message's body in order, and reads the buffers of those that are wanted.
final class BodyLoader {
    /// In place of a compressed buffer's length, says that it is stored as it is.
    private static final long STORED = -1;

    private final InputFile.Ranges file;
    private final Messages.Body body;
    private final RecordBatch header;
    private final BufferAllocator allocator;
    private int node;
    private int buffer;
    private int view;

    BodyLoader(InputFile.Ranges file, Messages.Body body, BufferAllocator allocator) {
        this.file = file;
        this.body = body;
        this.header = body.header();
        this.allocator = allocator;
    }

    void skip(Field field) {
        node++;
        buffer += countBuffers(field);
        field.getChildren().forEach(this::skip);
    }

    void load(FieldVector vector) throws IOException {
        int count = countBuffers(vector.getField());
        Messages.require(
                node < header.nodesLength() && buffer >= 0 && count <= header.buffersLength() - buffer,
                "it has fewer buffers than its schema needs");
        FieldNode sizes = header.nodes(node++);
        Messages.require(
                sizes.length() <= Integer.MAX_VALUE && sizes.nullCount() >= 0 && sizes.nullCount() <= sizes.length(),
                "a vector's length is impossible");
        List<ArrowBuf> buffers = new ArrayList<>();
        try {
            for (int i = 0; i < count; i++) {
                buffers.add(read(header.buffers(buffer++)));
            }
            vector.loadFieldBuffers(new ArrowFieldNode(sizes.length(), sizes.nullCount()), buffers);
        } finally {
            buffers.forEach(ArrowBuf::close);
        }
        for (FieldVector child : vector.getChildrenFromFields()) {
            load(child);
        }
    }

    private int countBuffers(Field field) {
        int count = TypeLayout.getTypeBufferCount(field.getType());
        if (field.getType() instanceof ArrowType.Utf8View || field.getType() instanceof ArrowType.BinaryView) {
            Messages.require(view < header.variadicBufferCountsLength(), "it does not count a view's buffers");
            return count + Math.clamp(header.variadicBufferCounts(view++), 0, header.buffersLength());
        }
        return count;
    }

    private ArrowBuf read(Buffer place) throws IOException {
        long length = place.length();
        Messages.require(
                place.offset() >= 0
                        && length >= 0
                        && length <= body.length() - place.offset()
                        && length <= Integer.MAX_VALUE,
                "a buffer lies outside its batch");
        ArrowBuf stored = allocate(length);
        try (stored) {
            file.read(body.offset() + place.offset(), segment(stored).asByteBuffer());
            BodyCompression compression = header.compression();
            if (compression == null || length == 0) {
                stored.getReferenceManager().retain();
                return stored;
            }
            long size = stored.getLong(0);
            Messages.require(size >= STORED && size <= Integer.MAX_VALUE, "a buffer's length is impossible");
            ArrowBuf plain = allocate(size == STORED ? length - Long.BYTES : size);
            try (plain) {
                decompress(
                        size == STORED ? STORED : compression.codec(),
                        segment(stored).asSlice(Long.BYTES),
                        segment(plain));
                plain.getReferenceManager().retain();
                return plain;
            }
        }
    }

    private static void decompress(long codec, MemorySegment packed, MemorySegment plain) {
        if (codec == STORED) {
            plain.copyFrom(packed);
            return;
        }
        long size = codec == CompressionType.ZSTD
                ? new ZstdJavaDecompressor().decompress(packed, plain)
                : Lz4Frame.decompress(packed, plain);
        Messages.require(size == plain.byteSize(), "a buffer is not as long as it says");
    }

    /// A buffer that shows no more than was asked for, so that checks of its capacity mean something.
    private ArrowBuf allocate(long length) {
        return allocator.buffer(length).slice(0, length);
    }

    private static MemorySegment segment(ArrowBuf buffer) {
        return Memory.ALL.asSlice(buffer.memoryAddress(), buffer.capacity());
    }
}
