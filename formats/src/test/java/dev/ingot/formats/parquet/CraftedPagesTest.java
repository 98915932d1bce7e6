package dev.ingot.formats.parquet;

import static dev.ingot.formats.parquet.ParquetSourceTest.assertFails;
import static org.apache.parquet.format.Encoding.PLAIN;
import static org.apache.parquet.format.Encoding.RLE;
import static org.apache.parquet.format.Encoding.RLE_DICTIONARY;
import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.vector.Guarantees;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;

/// Layouts that DuckDB does not write, and pages that lie. The bytes follow the format's Encodings.md.
class CraftedPagesTest {
    private static SchemaElement column(Type type, FieldRepetitionType repetition) {
        return new SchemaElement("c").setType(type).setRepetition_type(repetition);
    }

    private static CraftedFile ints() {
        return new CraftedFile(column(Type.INT32, REQUIRED));
    }

    private static CraftedFile decimals(Type type, int precision) {
        return new CraftedFile(column(type, REQUIRED)
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(precision)
                .setScale(1));
    }

    private static HeapFile finish(CraftedFile file, int rows) {
        return new HeapFile(file.finish(rows, _ -> {}));
    }

    private static List<String> read(CraftedFile file, int rows) {
        return Scans.column(finish(file, rows).source(), 0);
    }

    @Test
    void chunkSwitchesFromCodesToPlainAndBetweenPageVersions() {
        CraftedFile file = new CraftedFile(column(Type.BYTE_ARRAY, OPTIONAL))
                .dictionary(2, "01000000 AA 00000000")
                .data(3, RLE_DICTIONARY, "02000000 03 05  01 03 02")
                .dataV2(2, 2, RLE_DICTIONARY, "04 00", "")
                .dataV2(2, 0, RLE_DICTIONARY, "04 01", "00 04")
                .data(2, PLAIN, "02000000 03 02  02000000 BBCC");
        assertThat(read(file, 9)).containsExactly("AA", "NULL", "", "NULL", "NULL", "AA", "AA", "NULL", "BBCC");
    }

    @Test
    void booleansComeInRuns() {
        CraftedFile file = new CraftedFile(column(Type.BOOLEAN, REQUIRED)).data(5, RLE, "04000000 04 01 03 02");
        assertThat(read(file, 5)).containsExactly("1", "1", "0", "1", "0");
    }

    @Test
    void requiredColumnIsNotNullable() {
        assertThat(finish(ints(), 0).source().format(0).guarantees())
                .isEqualTo(new Guarantees(false, null, false, false, false));
    }

    @Test
    void decimalsComeInAnyLength() {
        String values = "01000000 FF  02000000 0080  12000000" + "FF".repeat(17) + "85";
        assertThat(read(decimals(Type.BYTE_ARRAY, 4).data(3, PLAIN, values), 3))
                .containsExactly("-0.1", "12.8", "-12.3");
        assertThat(read(decimals(Type.BYTE_ARRAY, 20).data(1, PLAIN, "09000000 FF 0000000000000000"), 1))
                .containsExactly("-1844674407370955161.6");
    }

    @Test
    void valuesMustFitTheirType() {
        assertFails(() -> read(decimals(Type.INT32, 2).data(1, PLAIN, "64000000"), 1), "KD001", "DECIMAL(2,1)");
        assertFails(
                () -> read(decimals(Type.BYTE_ARRAY, 19).data(1, PLAIN, "09000000 FF 0000000000000000"), 1),
                "KD001",
                "DECIMAL(19,1)");
        assertFails(
                () -> read(decimals(Type.BYTE_ARRAY, 38).data(1, PLAIN, "11000000 01" + "00".repeat(16)), 1),
                "KD001",
                "DECIMAL(38,1)");
    }

    @Test
    void codesMustLieInTheDictionaryButPaddingNeedNot() {
        String entries = "07000000 08000000 09000000";
        Map<String, String> twoThenThree =
                Map.of("02", "03 FEFF", "08", "03 0203", "10", "03 0200 0300", "20", "03 02000000 03000000");
        twoThenThree.forEach((width, run) -> {
            assertThat(read(ints().dictionary(3, entries).data(1, RLE_DICTIONARY, width + run), 1))
                    .containsExactly("9");
            assertFails(
                    () -> read(ints().dictionary(3, entries).data(2, RLE_DICTIONARY, width + run), 2), "KD001", "code");
        });
        assertFails(() -> read(ints().dictionary(3, entries).data(2, RLE_DICTIONARY, "02 04 03"), 2), "KD001", "code");
        assertFails(() -> read(ints().data(1, RLE_DICTIONARY, "01 02 00"), 1), "KD001", "no dictionary");
    }

    @Test
    void pagesMustHoldTheRowsThatTheFooterSays() {
        assertFails(() -> read(ints().data(2, PLAIN, "01000000 02000000"), 1), "KD001", "row group 0", "more rows");
        assertFails(() -> read(ints().data(2, PLAIN, "01000000 02000000"), 3), "KD001", "row group 0", "fewer rows");
        assertFails(() -> read(ints().data(2, PLAIN, "01000000"), 2), "KD001", "column c", "ends before");
    }

    @Test
    void headersMayBeLongAndChecksumsAreVerified() {
        DataPageHeader details =
                new DataPageHeader(1, PLAIN, RLE, RLE).setStatistics(new Statistics().setMax_value(new byte[9000]));
        assertThat(read(ints().page(PageType.DATA_PAGE, "05000000", header -> header.setData_page_header(details)), 1))
                .containsExactly("5");
        assertFails(
                () -> read(
                        ints().page(
                                        PageType.DATA_PAGE,
                                        "05000000",
                                        header -> header.setData_page_header(details)
                                                .setCrc(1)),
                        1),
                "KD001",
                "checksum");
    }

    @Test
    void pageWithoutAWantedRowIsNotFetched() {
        HeapFile file = finish(ints().data(5000, PLAIN, "00".repeat(20_000)).data(1, PLAIN, "05000000"), 5001);
        assertThat(Scans.read(file.source(), List.of(0), 1, 2048, row -> row == 5000)
                        .getLast())
                .containsExactly("5");
        assertThat(file.bytesRead).isLessThan(5000);
    }

    @Test
    void ancientDatesInTheJulianCalendarAreRefused() {
        SchemaElement date = column(Type.INT32, REQUIRED).setConverted_type(ConvertedType.DATE);
        BiFunction<String, String, List<String>> read = (version, days) -> Scans.column(
                new HeapFile(new CraftedFile(date)
                                .data(1, PLAIN, days)
                                .finish(
                                        1,
                                        footer -> footer.addToKey_value_metadata(
                                                new KeyValue("org.apache.spark.version").setValue(version))))
                        .source(),
                0);
        assertThat(read.apply("2.4.8", "FFFFFFFF")).containsExactly("-1");
        assertThat(read.apply("3.0.0", "0000F8FF")).containsExactly("-524288");
        assertFails(() -> read.apply("2.4.8", "0000F8FF"), "0A000", "Julian");
    }
}
