package dev.ingot.formats.arrow;

import dev.ingot.formats.file.FileContext;
import dev.ingot.formats.file.FileEncoder;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.formats.file.FileWriters;
import dev.ingot.formats.file.OrderedSink;
import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.runtime.arrow.ArrowBatches;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.ColumnFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowBlock;
import org.apache.arrow.vector.ipc.message.ArrowFooter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/// Writes Arrow IPC files, or streams, which have no footer.
public record ArrowWriters(boolean stream, BufferAllocator buffers) implements FileWriters {
    public static ArrowWriters of(FileOptions options, String path, FileContext context) {
        ArrowWriters writers = new ArrowWriters(
                options.flag("stream").orElse(path.toLowerCase(Locale.ROOT).endsWith(".arrows")), context.buffers());
        options.refuseRest("writing Arrow");
        return writers;
    }

    @Override
    public FileSink open(
            WritableByteChannel channel, List<Column> columns, List<ColumnFormat> formats, QueryResources resources)
            throws IOException {
        return new OrderedSink(channel, new Encoder(this, columns), false, resources);
    }

    private static final class Encoder implements FileEncoder {
        private final boolean stream;
        private final Schema schema;
        private final ArrowBatches batches;
        private final List<ArrowBlock> blocks = new ArrayList<>();
        private long offset;

        Encoder(ArrowWriters options, List<Column> columns) {
            stream = options.stream;
            schema = ArrowBatches.schemaOf(columns);
            batches = new ArrowBatches(columns.stream().map(Column::type).toList(), options.buffers);
        }

        @Override
        public void writeHeader(OutputBuffer out) throws IOException {
            if (!stream) {
                out.write(Messages.MAGIC);
                pad(out);
            }
            MessageSerializer.serialize(channel(out), schema);
            offset = out.size();
        }

        @Override
        public Pieces pieces(Allocator allocator) {
            return (batch, out) -> {
                try (ArrowRecordBatch copy = batches.copy(batch)) {
                    ByteBuffer metadata = MessageSerializer.serializeMetadata(copy, IpcOption.DEFAULT);
                    MessageSerializer.writeMessageBuffer(
                            channel(out), metadata.remaining(), metadata, IpcOption.DEFAULT);
                    for (ArrowBuf buffer : copy.getBuffers()) {
                        Memory.track(buffer.memoryAddress(), buffer.readableBytes());
                        out.write(buffer.memoryAddress(), buffer.readableBytes());
                        Memory.untrack(buffer.memoryAddress(), buffer.readableBytes());
                        pad(out);
                    }
                }
            };
        }

        @Override
        public void place(OutputBuffer piece) {
            int metadata = Long.BYTES + Memory.getInt(piece.address() + Integer.BYTES);
            blocks.add(new ArrowBlock(offset, metadata, piece.size() - metadata));
            offset += piece.size();
        }

        @Override
        public void writeFooter(OutputBuffer out) throws IOException {
            WriteChannel channel = channel(out);
            channel.writeIntLittleEndian(Messages.CONTINUATION);
            channel.writeIntLittleEndian(0);
            if (!stream) {
                channel.writeIntLittleEndian((int) channel.write(new ArrowFooter(schema, List.of(), blocks), false));
                out.write(Messages.MAGIC);
            }
        }

        private static WriteChannel channel(OutputBuffer out) {
            return new WriteChannel(Channels.newChannel(out));
        }

        private static void pad(OutputBuffer out) {
            out.write(new byte[(int) (-out.size() & (Long.BYTES - 1))]);
        }
    }
}
