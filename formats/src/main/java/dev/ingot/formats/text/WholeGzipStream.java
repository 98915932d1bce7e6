package dev.ingot.formats.text;

import java.io.IOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/// Unpacks all the members of a gzip file. The JDK's stream ends quietly at one whose header is damaged or cut short.
final class WholeGzipStream extends GZIPInputStream {
    private static final int TRAILER_BYTES = 8;

    private final RangeStream stored;

    /// Where the input ends that the inflater was last given.
    private long filled;

    WholeGzipStream(RangeStream stored, int bufferBytes) throws IOException {
        super(stored, bufferBytes);
        this.stored = stored;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        filled = stored.position();
    }

    @Override
    public int read(byte[] target, int offset, int wanted) throws IOException {
        int bytes = super.read(target, offset, wanted);
        if (bytes < 0) {
            requireOnlyPadding(filled - inf.getRemaining() + TRAILER_BYTES);
        }
        return bytes;
    }

    /// Tape archives and some servers pad a file with zeros.
    private void requireOnlyPadding(long end) throws IOException {
        stored.seek(end);
        for (int bytes = stored.read(buf); bytes > 0; bytes = stored.read(buf)) {
            for (int i = 0; i < bytes; i++) {
                if (buf[i] != 0) {
                    throw new ZipException("its gzip stream is damaged or cut short after byte " + end);
                }
            }
        }
    }
}
