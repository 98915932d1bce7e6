package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;

/// What the footer says of one column in one row group.
///
/// @param values how many values it holds, counting NULLs and empty arrays
/// @param elsewhere it lies in another file, or is encrypted
/// @param offsetIndex with `columnIndex`, the rows and the statistics of each page; empty if the writer left them out
record Chunk(
        int codec,
        long values,
        Extent pages,
        boolean elsewhere,
        ChunkStatistics statistics,
        Extent offsetIndex,
        Extent columnIndex) {
    private static final Chunk ELSEWHERE =
            new Chunk(0, 0, Extent.NONE, true, ChunkStatistics.NONE, Extent.NONE, Extent.NONE);

    static Chunk read(ThriftReader in) {
        Chunk chunk = null;
        boolean elsewhere = false;
        long[] indexes = new long[4];
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 1 -> elsewhere |= in.binary().length > 0; // file_path
                case 3 -> chunk = readMetadata(in);
                case 4, 5, 6, 7 -> indexes[field - 4] = in.int64();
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
        return chunk.withIndexes(new Extent(indexes[0], indexes[1]), new Extent(indexes[2], indexes[3]));
    }

    private Chunk withIndexes(Extent offsets, Extent bounds) {
        return new Chunk(codec, values, pages, elsewhere, statistics, offsets, bounds);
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
        return new Chunk(codec, values, new Extent(start, bytes), false, statistics, Extent.NONE, Extent.NONE);
    }
}
