package dev.ingot.formats.text;

import dev.ingot.formats.file.FileContext;
import dev.ingot.formats.file.FileErrors;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/// Presents text files as plain UTF-8. One that is gzipped or in another encoding is converted once, into a [Spool].
public final class TextFiles {
    private static final int BUFFER = 1 << 16;
    private static final short GZIP_MAGIC = 0x1F8B;
    private static final int BYTE_ORDER_MARK = 0xBFBBEF;

    private TextFiles() {}

    public static Charset encoding(FileOptions options) {
        String name = options.text("encoding", "charset").orElse("UTF-8");
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw FileOptions.invalid("encoding", name, "a character set such as UTF-8 or windows-1252");
        }
    }

    /// Takes the options with which Spark is asked to do what Ingot always does.
    public static void takeSparkOptions(FileOptions options) {
        options.flag("multiLine");
        options.choice("mode", "failfast");
    }

    public static QueryException noColumns(InputFile file) {
        return FileErrors.at(
                file.name(),
                FileErrors.damaged("it is empty, so its columns are not known")
                        .withHint("name them with the option schema"));
    }

    public static List<InputFile> open(List<InputFile> files, Charset encoding, FileContext context) {
        Spool spool = new Spool(context.resources().allocator());
        InputFile[] plain = new InputFile[files.size()];
        context.resources().forEach(plain.length, index -> {
            InputFile file = files.get(index);
            try {
                plain[index] = open(file, encoding, spool);
            } catch (IOException failure) {
                throw FileErrors.at(file.name(), FileErrors.of(failure));
            }
        });
        return List.of(plain);
    }

    /// Where the text starts in a window at the start of its file.
    public static int afterByteOrderMark(Window window) {
        return (Memory.getInt(window.address()) & 0xFFFFFF) == BYTE_ORDER_MARK ? 3 : 0;
    }

    private static InputFile open(InputFile file, Charset encoding, Spool spool) throws IOException {
        try (InputFile.Ranges ranges = file.open()) {
            ByteBuffer magic = ByteBuffer.allocate(Short.BYTES);
            ranges.read(0, magic.limit((int) Math.min(file.length(), Short.BYTES)));
            boolean gzipped = magic.clear().getShort() == GZIP_MAGIC
                    || file.name().toLowerCase(Locale.ROOT).endsWith(".gz");
            boolean utf8 = encoding.equals(StandardCharsets.UTF_8);
            if (!gzipped && utf8) {
                return file;
            }
            RangeStream stored = new RangeStream(ranges, file.length());
            try (InputStream bytes = gzipped ? new WholeGzipStream(stored, BUFFER) : stored) {
                Spool.Entry entry = spool.add(file.name());
                if (utf8) {
                    bytes.transferTo(entry);
                } else {
                    transcode(bytes, encoding, entry);
                }
                entry.close();
                return entry;
            } catch (java.io.EOFException truncated) {
                throw new IOException("its gzip stream is cut short", truncated);
            }
        }
    }

    private static void transcode(InputStream bytes, Charset encoding, Spool.Entry target) throws IOException {
        CharsetDecoder decoder = encoding.newDecoder();
        ByteBuffer input = ByteBuffer.allocate(BUFFER);
        CharBuffer text = CharBuffer.allocate(BUFFER * (int) Math.ceil(decoder.maxCharsPerByte()));
        LineCounter lines = new LineCounter();
        for (boolean last = false; !last; input.compact()) {
            int wanted = input.remaining();
            int read = bytes.readNBytes(input.array(), input.position(), wanted);
            last = read < wanted;
            CoderResult result =
                    decoder.decode(input.position(input.position() + read).flip(), text.clear(), last);
            String piece = text.flip().toString();
            piece.chars().forEach(lines::add);
            if (result.isError()) {
                throw new Malformed(0, "the text is not valid " + encoding, Window.ENCODING_HINT)
                        .at(lines.place(target.name()));
            }
            target.write(piece.getBytes(StandardCharsets.UTF_8));
        }
    }
}
