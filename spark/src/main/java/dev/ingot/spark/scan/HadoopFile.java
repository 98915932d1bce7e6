package dev.ingot.spark.scan;

import dev.ingot.formats.file.LocalFile;
import dev.ingot.runtime.source.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.spark.sql.execution.datasources.PartitionedFile;

/// A file of one of Hadoop's file systems.
record HadoopFile(FileSystem system, org.apache.hadoop.fs.Path path, long length) implements InputFile {
    private static final int PIECE_BYTES = 256 << 10;

    static InputFile of(PartitionedFile file, Configuration configuration) throws IOException {
        org.apache.hadoop.fs.Path path = file.toPath();
        FileSystem system = path.getFileSystem(configuration);
        // With no checksums to verify, a local file can be read straight into memory off the heap.
        if (system instanceof LocalFileSystem local && !local.getRawFileSystem().exists(local.getChecksumFile(path))) {
            InputFile direct = LocalFile.of(local.pathToFile(path).toPath());
            if (direct.length() == file.fileSize()) {
                return direct;
            }
        }
        return new HadoopFile(system, path, file.fileSize());
    }

    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public Ranges open() throws IOException {
        FSDataInputStream stream = system.open(path);
        return new Ranges() {
            private byte[] piece = new byte[0];

            @Override
            public void read(long position, ByteBuffer target) throws IOException {
                // A positioned read would open the file again, or make a new request, each time.
                if (stream.getPos() != position) {
                    stream.seek(position);
                }
                if (piece.length < Math.min(target.remaining(), PIECE_BYTES)) {
                    piece = new byte[Math.min(2 * Math.min(target.remaining(), PIECE_BYTES), PIECE_BYTES)];
                }
                while (target.hasRemaining()) {
                    int bytes = Math.min(target.remaining(), piece.length);
                    stream.readFully(piece, 0, bytes);
                    target.put(piece, 0, bytes);
                }
            }

            @Override
            public void close() throws IOException {
                stream.close();
            }
        };
    }
}
