package dev.ingot.formats.parquet;

import static dev.ingot.formats.parquet.ParquetSourceTest.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;

/// Encodings, codecs and levels that DuckDB does not write, in bytes that follow the format's Encodings.md.
class CraftedEncodingsTest {
    /// The header of differences in blocks of 128 values and four miniblocks.
    private static final String BLOCKS = "8001 04 ";

    @SuppressWarnings("ArrayRecordComponent")
    record Sample(String name, byte[] file, List<String> values) {
        Sample(String name, CraftedFile file, String... values) {
            this(name, file.finish(values.length, _ -> {}), List.of(values));
        }
    }

    private static SchemaElement element(Type type) {
        return new SchemaElement("c").setType(type).setRepetition_type(FieldRepetitionType.REQUIRED);
    }

    private static CraftedFile required(Type type) {
        return new CraftedFile(element(type));
    }

    private static CraftedFile pairs() {
        return new CraftedFile(element(Type.FIXED_LEN_BYTE_ARRAY).setType_length(2));
    }

    private static CraftedFile repeated() {
        return new CraftedFile(element(Type.BYTE_ARRAY).setRepetition_type(FieldRepetitionType.REPEATED));
    }

    private static byte[] withEntries(CraftedFile file, int rows, int entries) {
        return file.finish(rows, footer -> CraftedFile.chunk(footer).setNum_values(entries));
    }

    static List<Sample> samples() {
        return List.of(
                new Sample(
                        "wrapping",
                        required(Type.INT32)
                                .data(3, Encoding.DELTA_BINARY_PACKED, BLOCKS + "03 FEFFFFFF0F 02 01FFFFFF 02"),
                        "2147483647",
                        "-2147483648",
                        "-2147483646"),
                new Sample(
                        "prefixes",
                        required(Type.BYTE_ARRAY)
                                .data(
                                        2,
                                        Encoding.DELTA_BYTE_ARRAY,
                                        BLOCKS + "02 00 02 00000000" + BLOCKS + "02 04 00 00000000 AABB CCDD"),
                        "AABB",
                        "AACCDD"),
                new Sample(
                        "fixed-prefixes",
                        pairs().data(
                                        2,
                                        Encoding.DELTA_BYTE_ARRAY,
                                        BLOCKS + "02 00 02 00000000" + BLOCKS + "02 04 01 00000000 AABB CC"),
                        "AABB",
                        "AACC"),
                new Sample("streams", pairs().data(2, Encoding.BYTE_STREAM_SPLIT, "AACC BBDD"), "AABB", "CCDD"),
                new Sample(
                        "halves",
                        new CraftedFile(element(Type.FIXED_LEN_BYTE_ARRAY)
                                        .setType_length(2)
                                        .setLogicalType(LogicalType.FLOAT16(new Float16Type())))
                                .data(2, Encoding.PLAIN, "003E 00FC"),
                        "1.5",
                        "-Infinity"),
                new Sample(
                        "int96",
                        required(Type.INT96).data(1, Encoding.PLAIN, "E803000000000000 8D3D2500"),
                        "86400000001"),
                new Sample(
                        "decimal",
                        new CraftedFile(element(Type.BYTE_ARRAY)
                                        .setConverted_type(ConvertedType.DECIMAL)
                                        .setPrecision(4)
                                        .setScale(1))
                                .dataV2(1, 0, Encoding.DELTA_LENGTH_BYTE_ARRAY, "", BLOCKS + "01 04 FF00"),
                        "-25.6"),
                new Sample(
                        "booleans",
                        required(Type.BOOLEAN).dataV2(3, 0, Encoding.RLE, "", "02000000 03 05"),
                        "1",
                        "0",
                        "1"),
                new Sample(
                        "packed-levels",
                        new CraftedFile(element(Type.INT32).setRepetition_type(FieldRepetitionType.OPTIONAL))
                                .page(
                                        PageType.DATA_PAGE,
                                        "C0 07000000 08000000",
                                        header -> header.setData_page_header(new DataPageHeader(
                                                3, Encoding.PLAIN, Encoding.BIT_PACKED, Encoding.BIT_PACKED))),
                        "7",
                        "8",
                        "NULL"),
                new Sample(
                        "row-over-pages",
                        withEntries(
                                repeated()
                                        .data(1, Encoding.PLAIN, "02000000 0300 02000000 0301 01000000 AA")
                                        .data(2, Encoding.PLAIN, "02000000 0301 02000000 0301 01000000 BB"),
                                2,
                                3),
                        List.of("[AA, BB]", "[]")),
                new Sample(
                        "hadoop-lz4",
                        required(Type.INT32)
                                .page(
                                        PageType.DATA_PAGE,
                                        "00000008 00000005 40 01000000 00000005 40 02000000",
                                        header -> header.setUncompressed_page_size(8)
                                                .setData_page_header(new DataPageHeader(
                                                        2, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)))
                                .finish(2, footer -> CraftedFile.chunk(footer).setCodec(CompressionCodec.LZ4)),
                        List.of("1", "2")));
    }

    private static List<String> read(byte[] file) {
        return Scans.column(new HeapFile(file).source(), 0);
    }

    private static void assertDamaged(CraftedFile file, int rows, String reason) {
        assertFails(() -> read(file.finish(rows, _ -> {})), "KD001", "row group 0", reason);
    }

    @Test
    void eachSampleGivesItsValues() {
        for (Sample sample : samples()) {
            assertThat(read(sample.file())).as(sample.name()).isEqualTo(sample.values());
        }
    }

    @Test
    void lengthsAreNotTrusted() {
        assertDamaged(required(Type.INT32).data(2, Encoding.DELTA_BINARY_PACKED, BLOCKS + "01 00"), 2, "ends before");
        assertDamaged(
                required(Type.INT32).data(2, Encoding.DELTA_BINARY_PACKED, BLOCKS + "02 00 00 41000000"), 2, "65 bits");
        assertDamaged(required(Type.INT32).data(1, Encoding.DELTA_BINARY_PACKED, "8001 00 01 00"), 1, "header");
        assertDamaged(
                required(Type.BYTE_ARRAY).data(1, Encoding.DELTA_LENGTH_BYTE_ARRAY, BLOCKS + "01 01 AA"),
                1,
                "ends before");
        assertDamaged(
                required(Type.BYTE_ARRAY).data(1, Encoding.DELTA_BYTE_ARRAY, BLOCKS + "01 02" + BLOCKS + "01 00"),
                1,
                "shares");
        assertDamaged(
                pairs().data(1, Encoding.DELTA_BYTE_ARRAY, BLOCKS + "01 00" + BLOCKS + "01 02 AA"),
                1,
                "its type has 2");
        assertDamaged(pairs().data(1, Encoding.BYTE_STREAM_SPLIT, "AABBCC"), 1, "streams");
        assertDamaged(required(Type.DOUBLE).data(1, Encoding.DELTA_BINARY_PACKED, BLOCKS + "01 00"), 1, "DOUBLE");
    }

    @Test
    void levelsMustMakeJustTheRowsThatTheFooterSays() {
        String twoValues = "02000000 0303 00000000 00000000";
        assertFails(
                () -> read(withEntries(repeated().data(2, Encoding.PLAIN, "02000000 0300" + twoValues), 1, 2)),
                "KD001",
                "more rows");
        assertDamaged(repeated().data(2, Encoding.PLAIN, "02000000 0302" + twoValues), 2, "fewer rows");
        assertDamaged(repeated().data(2, Encoding.PLAIN, "02000000 0301" + twoValues), 2, "contradict");
    }
}
