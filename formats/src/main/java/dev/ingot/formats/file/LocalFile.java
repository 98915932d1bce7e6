package dev.ingot.formats.file;

import dev.ingot.runtime.source.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/// A file of a Java file system, as it was when it was listed.
/// It is read and never mapped, since touching the mapping of a truncated file can end the JVM.
public record LocalFile(Path path, BasicFileAttributes listed) implements InputFile {
    /// The file as it is now.
    public static LocalFile of(Path path) throws IOException {
        return new LocalFile(path, Files.readAttributes(path, BasicFileAttributes.class));
    }

    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public long length() {
        return listed.size();
    }

    @Override
    public Ranges open() throws IOException {
        SeekableByteChannel channel = Files.newByteChannel(path);
        try {
            requireUnchanged();
        } catch (IOException changed) {
            channel.close();
            throw changed;
        }
        return new Ranges() {
            @Override
            public void read(long position, ByteBuffer target) throws IOException {
                for (long next = position; target.hasRemaining(); ) {
                    int bytes = channel instanceof FileChannel direct
                            ? direct.read(target, next)
                            : channel.position(next).read(target);
                    if (bytes < 0) {
                        throw new EOFException("it was truncated while it was being read");
                    }
                    next += bytes;
                }
            }

            @Override
            public void close() throws IOException {
                channel.close();
            }
        };
    }

    private void requireUnchanged() throws IOException {
        BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
        if (now.size() != listed.size()
                || !now.lastModifiedTime().equals(listed.lastModifiedTime())
                || !Objects.equals(now.fileKey(), listed.fileKey())) {
            throw new IOException("it has changed since the query was planned");
        }
    }
}
