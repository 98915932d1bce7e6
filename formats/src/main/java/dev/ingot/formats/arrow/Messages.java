package dev.ingot.formats.arrow;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.source.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// The messages of an Arrow file or stream. A file is a stream between two marks, so both are read from the front.
record Messages(Schema schema, List<Batch> batches) {
    static final byte[] MAGIC = "ARROW1".getBytes(StandardCharsets.US_ASCII);
    static final int CONTINUATION = -1;

    private static final int LARGEST_METADATA = 1 << 26;
    private static final int DEEPEST = 64;

    /// The description of some vectors, and where their buffers lie.
    record Body(RecordBatch header, long offset, long length) {}

    /// The entries of a dictionary: those of `earlier`, if there is one, and then these.
    record Entries(Body body, @Nullable Entries earlier) {}

    record Batch(Body body, int rows, Map<Long, Entries> dictionaries) {}

    static Messages read(InputFile.Ranges file, long length) throws IOException {
        boolean framed =
                length >= 2L * Long.BYTES && read(file, 0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC));
        long end = framed ? footerStart(file, length) : length;
        Schema schema = null;
        List<Batch> batches = new ArrayList<>();
        Map<Long, Entries> dictionaries = Map.of();
        for (long next = framed ? Long.BYTES : 0; next < end; ) {
            require(end - next >= Long.BYTES, "it is cut short");
            ByteBuffer prefix = read(file, next, Long.BYTES);
            if (framed && schema == null && prefix.getLong(0) == 0) {
                next += Long.BYTES;
                continue;
            }
            require(
                    prefix.getInt() == CONTINUATION,
                    schema == null
                            ? "it is not an Arrow file or stream"
                            : "a message does not start where the one before ends");
            int size = prefix.getInt();
            if (size == 0) {
                require(framed || next + Long.BYTES == end, "more follows the end of its stream");
                break;
            }
            long body = next + Long.BYTES + size;
            require(size > 0 && size <= LARGEST_METADATA && body <= end, "it is cut short");
            Message message = Message.getRootAsMessage(read(file, body - size, size));
            long bodyLength = message.bodyLength();
            require(bodyLength >= 0 && bodyLength <= end - body, "it is cut short");
            require(message.version() >= MetadataVersion.V4, "it was written by Arrow before 0.8");
            require(
                    (schema == null) == (message.headerType() == MessageHeader.Schema),
                    "its schema is not its first message");
            switch (message.headerType()) {
                case MessageHeader.Schema -> schema = schemaOf(message, size);
                case MessageHeader.DictionaryBatch -> {
                    DictionaryBatch header = (DictionaryBatch) message.header(new DictionaryBatch());
                    dictionaries = new HashMap<>(dictionaries);
                    dictionaries.put(
                            header.id(),
                            new Entries(
                                    new Body(header.data(), body, bodyLength),
                                    header.isDelta() ? dictionaries.get(header.id()) : null));
                }
                case MessageHeader.RecordBatch -> {
                    RecordBatch header = (RecordBatch) message.header(new RecordBatch());
                    require(
                            header.length() >= 0 && header.length() <= Integer.MAX_VALUE,
                            "a batch has " + header.length() + " rows");
                    batches.add(new Batch(new Body(header, body, bodyLength), (int) header.length(), dictionaries));
                }
                default -> throw FileErrors.damaged("it has a message that is no part of a table");
            }
            next = body + bodyLength;
        }
        if (schema == null) {
            throw FileErrors.damaged("it has no schema");
        }
        if (framed) {
            int listed = org.apache.arrow.flatbuf.Footer.getRootAsFooter(read(file, end, (int) (length - end)))
                    .recordBatchesLength();
            require(listed == batches.size(), "its footer lists " + listed + " batches, but it has " + batches.size());
            // In a file, a dictionary may come after the batches that use it.
            Map<Long, Entries> all = dictionaries;
            batches.replaceAll(batch -> new Batch(batch.body(), batch.rows(), all));
        }
        return new Messages(schema, batches);
    }

    static void require(boolean sound, String fault) {
        if (!sound) {
            throw FileErrors.damaged(fault);
        }
    }

    private static long footerStart(InputFile.Ranges file, long length) throws IOException {
        int tail = Integer.BYTES + MAGIC.length;
        ByteBuffer last = read(file, length - tail, tail);
        int size = last.getInt();
        require(
                last.equals(ByteBuffer.wrap(MAGIC)) && size > 0 && size <= Math.min(length - tail, LARGEST_METADATA),
                "it is cut short");
        return length - tail - size;
    }

    private static Schema schemaOf(Message message, int size) {
        var schema = (org.apache.arrow.flatbuf.Schema) message.header(new org.apache.arrow.flatbuf.Schema());
        if (schema.endianness() != Endianness.Little) {
            throw QueryException.unsupported("a big-endian Arrow file");
        }
        int room = size;
        for (int field = 0; field < schema.fieldsLength(); field++) {
            room = roomAfter(schema.fields(field), 0, room);
        }
        return Schema.convertSchema(schema);
    }

    /// Fields refer to each other by offsets, which may form a cycle. A true field takes some bytes of its own.
    private static int roomAfter(org.apache.arrow.flatbuf.Field field, int depth, int room) {
        require(room > 0 && depth < DEEPEST, "its schema is nested too deeply");
        int left = room - Integer.BYTES;
        for (int child = 0; child < field.childrenLength(); child++) {
            left = roomAfter(field.children(child), depth + 1, left);
        }
        return left;
    }

    private static ByteBuffer read(InputFile.Ranges file, long offset, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        file.read(offset, bytes);
        return bytes.flip().order(ByteOrder.LITTLE_ENDIAN);
    }
}
