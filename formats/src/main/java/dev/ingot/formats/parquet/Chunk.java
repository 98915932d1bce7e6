package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;

/// What the footer says of one column in one row group.
///
/// @param start where its first page lies in the file
/// @param elsewhere it lies in another file, or is encrypted
record Chunk(int codec, long values, long start, long bytes, boolean elsewhere, ChunkStatistics statistics) {
    private static final Chunk ELSEWHERE = new Chunk(0, 0, 0, 0, true, ChunkStatistics.NONE);

    static Chunk read(ThriftReader in) {
        Chunk chunk = null;
        boolean elsewhere = false;
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 1 -> elsewhere |= in.binary().length > 0; // file_path
                case 3 -> chunk = readMetadata(in);
                default -> {
                    elsewhere |= field == 8; // crypto_metadata
                    in.skip();
                }
            }
        }
        if (elsewhere) {
            return ELSEWHERE;
        }
        if (chunk == null) {
            throw FileErrors.damaged("a column chunk has no metadata");
        }
        return chunk;
    }

    private static Chunk readMetadata(ThriftReader in) {
        int codec = 0;
        long values = 0;
        long bytes = 0;
        long data = 0;
        long dictionary = 0;
        ChunkStatistics statistics = ChunkStatistics.NONE;
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 4 -> codec = in.size();
                case 5 -> values = in.int64();
                case 7 -> bytes = in.int64();
                case 9 -> data = in.int64();
                case 11 -> dictionary = in.int64();
                case 12 -> statistics = ChunkStatistics.read(in);
                default -> in.skip();
            }
        }
        // Some writers give an offset of zero for a dictionary that is absent.
        long start = dictionary > 0 && dictionary < data ? dictionary : data;
        return new Chunk(codec, values, start, bytes, false, statistics);
    }
}
