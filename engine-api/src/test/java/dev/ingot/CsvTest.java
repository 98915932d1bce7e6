package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class CsvTest extends FileFixture {
    private static final String CLEAN = "name,amount,day\nAnn,1234.5,2024-01-31\nBo,-2.25,2024-02-01\n";
    private static final List<String> CLEAN_TABLE =
            List.of("name STRING|amount DOUBLE|day DATE", "Ann|1234.5|2024-01-31", "Bo|-2.25|2024-02-01");

    private List<String> read(String text) {
        return table(save("a.csv", text));
    }

    @Test
    void aFileAsPeopleSaveItReadsLikeACleanOne() {
        for (String text : List.of(
                CLEAN,
                CLEAN.strip(),
                "\uFEFF" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\n", "\n\n"),
                CLEAN.replace("\nBo", "\n,,\n   \nBo") + ",,\n",
                CLEAN.replace(",", "\t"),
                CLEAN.replace(",", "|"),
                CLEAN.replace(",", ", "),
                CLEAN.replace(",", ", ").replace(", 1234.5", ",\"1234.5\""),
                CLEAN.replace("\n", ",\n"),
                CLEAN.replace(",", ";").replace(".", ","),
                "sep=;\n" + CLEAN.replace(",", ";"),
                CLEAN.replace(",", ";").replace("1234.5", "1.234,5").replace("2.25", "2,25"),
                CLEAN.replace("1234.5", "\"1,234.5\""),
                CLEAN.replace("1234.5", "1.2345e3").replace("-2.25", "\u22122.25"),
                CLEAN.replaceAll("[^,\n]+", "\"$0\""),
                CLEAN.replaceAll("[^,\n]+", " \"$0\" "),
                "Sales report\n" + CLEAN,
                "Sales report,,\n,,\n" + CLEAN,
                "Sales, by day\n\n" + CLEAN,
                "# Exported: today\n# Source: till\n# By: us\n# Page: 1\n" + CLEAN,
                "Details,Values,\n" + CLEAN,
                CLEAN.replace("name,amount", " name ,amount "),
                CLEAN.replaceAll("(\\d{4})-(..)-(..)", "$3/$2/$1"),
                CLEAN.replaceAll("(\\d{4})-0(.)-(..)", "$2/$3/$1"),
                CLEAN.replaceAll("(\\d{4})-(..)-(..)", "$3.$2.$1"),
                CLEAN.replaceAll("(\\d{4})-(..)-(..)", "$1/$2/$3"),
                CLEAN.replace("2024-01-31", "31 Jan 2024").replace("2024-02-01", "\"February 1, 2024\""))) {
            assertThat(read(text)).as(text).isEqualTo(CLEAN_TABLE);
        }
    }

    @Test
    void typesLoseNothing() {
        assertThat(read("""
                zip,phone,flag,big,huge,exact,at,none,mixed,far
                08123,+4930123456,TRUE,9223372036854775807,9223372036854775808,0.12345678901234567891,2024-01-31T10:00:00+05:30,,1,1e999
                12345,+4930654321,false,-9223372036854775808,1,2,2024-02-01,,n/a,1
                """))
                .containsExactly(
                        "zip STRING|phone STRING|flag BOOLEAN|big BIGINT|huge DECIMAL(38,0)|exact DECIMAL(38,20)|at TIMESTAMP|none STRING|mixed STRING|far STRING",
                        "08123|+4930123456|true|9223372036854775807|9223372036854775808|0.12345678901234567891|2024-01-31 04:30:00|NULL|1|1e999",
                        "12345|+4930654321|false|-9223372036854775808|1|2.00000000000000000000|2024-02-01 00:00:00|NULL|n/a|1");
    }

    @Test
    void aLateValueWidensItsColumn() {
        String from = save(
                "late.csv",
                "a,b,c,d,e\n" + "1,2,3,2024-01-01,2024-01-01\n".repeat(40_000)
                        + "1.5,x,007,2024-01-01 1:02 PM,2023-02-29\n");
        List<String> table = table(from);
        assertThat(table.getFirst()).isEqualTo("a DOUBLE|b STRING|c STRING|d TIMESTAMP|e STRING");
        assertThat(table).hasSize(40_002).last().isEqualTo("1.5|x|007|2024-01-01 13:02:00|2023-02-29");
    }

    @Test
    void headersAreFoundAndMadeDistinct() {
        assertThat(read("a,A,,a\n1,2,3,4\n").getFirst()).isEqualTo("a BIGINT|A_1 BIGINT|_c2 BIGINT|a_2 BIGINT");
        assertThat(read("Ann,1990\nBo,1985\n")).containsExactly("_c0 STRING|_c1 BIGINT", "Ann|1990", "Bo|1985");
        assertThat(read("land,2023,2024\nFR,1,2\n")).containsExactly("land STRING|2023 BIGINT|2024 BIGINT", "FR|1|2");
        assertThat(read("a,b\n")).containsExactly("a STRING|b STRING");
        assertThat(read("tags\r\na;b\r\n\r\nc;d\r\n")).containsExactly("tags STRING", "a;b", "NULL", "c;d");
        assertThat(read(",,\n,,\n1,2,3\n")).containsExactly("_c0 BIGINT|_c1 BIGINT|_c2 BIGINT", "1|2|3");
    }

    @Test
    void quotesOfEveryKind() {
        assertThat(read("a,b\n5\" disk,\"x\"\"y\"\n\"\",\n1,\n"))
                .containsExactly("a STRING|b STRING", "5\" disk|x\"y", "|NULL", "1|NULL");
        assertThat(read("a,b\n\"say \\\"hi\\\", \\\\\",c:\\\n")).last().isEqualTo("say \"hi\", \\|c:\\");
        assertThat(table(save("a.tsv", "a\tb\n\"Big\" one\tx,y\n"))).last().isEqualTo("\"Big\" one|x,y");
    }

    @Test
    void whatIsAmbiguousNamesItsOption() {
        String dates = save("dates.csv", "n,day\n1,01/02/2024\n");
        assertThat(refusal("KD001", dates)).contains("01/02/2024", "dateFormat");
        assertThat(rows("SELECT n FROM " + dates)).containsExactly("1");
        assertThat(table(dates + " WITH (dateFormat 'MM/dd/yyyy')")).last().isEqualTo("1|2024-01-02");
        assertThat(read("a,b\n01/02/2024,13/02/2024\n")).last().isEqualTo("2024-02-01|2024-02-13");
        String numbers = save("numbers.csv", "n;m\n1;1.234\n");
        assertThat(refusal("KD001", numbers)).contains("1.234", "decimalSeparator");
        assertThat(table(numbers + " WITH (decimalSeparator ',')")).last().isEqualTo("1|1234");
        assertThat(read("n;m\n1,5;1.234\n")).last().isEqualTo("1.5|1234");
    }

    @Test
    void optionsOverrideWhatIsFound() {
        String from = save("a.txt", "skip me\n1:NA\n!note\n'2:3':4\n:\n");
        assertThat(
                        table(
                                from
                                        + " WITH (sep ':', quote '\\'', header false, skipRows 1, comment '!', nullValue 'NA', keepEmptyRows true)"))
                .containsExactly("_c0 STRING|_c1 BIGINT", "1|NULL", "2:3|4", "NULL|NULL");
        String clean = save("clean.csv", CLEAN);
        assertThat(table(clean + " WITH (inferSchema false)").getFirst())
                .isEqualTo("name STRING|amount STRING|day STRING");
        session.execute("CREATE TEMPORARY VIEW v (n STRING, a DECIMAL(8,2), d DATE) USING csv OPTIONS (path " + clean
                + ", header true)");
        assertThat(table("v")).contains("n STRING|a DECIMAL(8,2)|d DATE", "Ann|1234.50|2024-01-31");
        assertThat(refusal("22018", clean + " WITH (schema 'n STRING, a INT, d DATE')"))
                .contains("clean.csv, line 2", "\"a\"", "1234.5");
        assertThat(refusal("0A000", clean + " WITH (ignore_errors true)")).contains("ignoreerrors", "nullValue");
    }

    @Test
    void badFilesNameTheirLine() {
        String good = "a,b\r\n" + "1,\"x\ny\"\r\n".repeat(30_000);
        assertThat(refusal("KD001", save("a.csv", good + "1\n" + good)))
                .contains("a.csv, line 60002", "1 field where 2");
        assertThat(refusal("KD001", save("a.csv", good + "1,2,3\n"))).contains("line 60002", "3 fields");
        assertThat(refusal("KD001", save("a.csv", good + "1,\"cut\nshort"))).contains("line 60002", "never closed");
        assertThat(refusal("KD001", save("a.csv", good + "1,\"x\"y\n"))).contains("line 60002", "closing quote");
        assertThat(refusal("KD001", save("a.csv", ""))).contains("empty");
        assertThat(refusal("KD001", save("a.csv.gz", CLEAN))).contains("GZIP");
    }

    @Test
    void encodingsAreNeverGuessed() {
        String text = "a,b\n1,x\n2,Zoë\n";
        for (String encoding : List.of("windows-1252", "UTF-16")) {
            String from = save("a.csv", text.getBytes(Charset.forName(encoding)));
            assertThat(refusal("KD001", from)).contains(encoding.equals("UTF-16") ? "line 1" : "line 3", "encoding");
            assertThat(table(from + " WITH (encoding '" + encoding + "')"))
                    .last()
                    .isEqualTo("2|Zoë");
        }
        assertThat(refusal("KD001", save("a.csv", text) + " WITH (encoding 'US-ASCII')"))
                .contains("line 3", "encoding");
    }

    @Test
    void foldersMergeGzippedAndPlainFiles() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(("a,b\n" + "1,x\n".repeat(100_000)).getBytes(StandardCharsets.UTF_8));
        }
        save("all/year=2023/one.csv.gz", packed.toByteArray());
        save("all/year=2024/two.CSV", "c;a\nz;2,5\n");
        save("all/year=2024/empty.csv", "");
        for (String from : List.of(at("all"), "csv.`" + folder.resolve("all") + "`")) {
            assertThat(rows("SELECT year, sum(a), count(b), max(c) FROM " + from + " GROUP BY year ORDER BY year"))
                    .containsExactly("2023\t100000.0\t100000\tNULL", "2024\t2.5\t0\tz");
        }
        assertThat(refusal("KD001", save("cut.csv.gz", Arrays.copyOf(packed.toByteArray(), packed.size() - 9))))
                .contains("cut short");
    }

    @Test
    void agreesWithFastCsvOnRandomFields() throws IOException {
        SplittableRandom random = new SplittableRandom(6);
        List<String> pieces = List.of("a", "word ", ",", "\"", "\n", "\r\n", "é", "x,y,z\n", "0123456789");
        for (int round = 0; round < 4; round++) {
            StringBuilder text = new StringBuilder("a,b,c\n");
            for (int row = 0; row < 5000; row++) {
                for (int column = 0; column < 3; column++) {
                    StringBuilder field = new StringBuilder();
                    for (int count = 1 + random.nextInt(random.nextInt(3000) == 0 ? 60_000 : 8); count > 0; count--) {
                        field.append(pieces.get(random.nextInt(pieces.size())));
                    }
                    String value = field.toString();
                    text.append(value.matches("[^,\"\n]*") ? value : '"' + value.replace("\"", "\"\"") + '"')
                            .append(column < 2 ? "," : round % 2 == 0 ? "\n" : "\r\n");
                }
            }
            try (var reference = CsvReader.builder().ofCsvRecord(text.toString())) {
                List<String> expected = reference.stream()
                        .skip(1)
                        .map(record -> String.join("\t", record.getFields()))
                        .toList();
                assertThat(rows("SELECT * FROM " + save("random.csv", text.toString())))
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void readsThePublicFiles() throws IOException {
        Path shared = Path.of("../../shared/formats/csv");
        assumeTrue(Files.isDirectory(shared), "../shared/formats/csv is absent");
        try (Stream<Path> files = Files.list(shared)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".csv")).toList()) {
                JsonNode records = new ObjectMapper()
                        .readTree(Path.of(file.toString().replace(".csv", ".json"))
                                .toFile());
                List<String> expected = new ArrayList<>();
                expected.add(records.get(0)
                        .propertyStream()
                        .map(field -> field.getKey() + " STRING")
                        .collect(Collectors.joining("|")));
                records.forEach(record ->
                        expected.add(record.valueStream().map(JsonNode::asText).collect(Collectors.joining("|"))));
                assertThat(table("'" + file + "' WITH (inferSchema false)"))
                        .as(file.toString())
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void aTitleIsLeftOutButNeverAHeader() {
        assertThat(read("People,\nname,city\nAnn,Paris\n")).containsExactly("name STRING|city STRING", "Ann|Paris");
        assertThat(read("Sales,,\nland,2023,2024\nFR,1,2\n"))
                .containsExactly("land STRING|2023 BIGINT|2024 BIGINT", "FR|1|2");
        assertThat(read(",a,b\nx,n/a,y\nz,1,w\n")).containsExactly("_c0 STRING|a STRING|b STRING", "x|n/a|y", "z|1|w");
        assertThat(refusal("KD001", save("a.csv", "name,city\nAnn,Paris,FR\nBo,Rome,IT\n")))
                .contains("line 2", "3 fields");
    }

    @Test
    void namesThatLookLikeValuesComeBackAsNames() {
        rows("COPY (SELECT 'FR' AS land, 5 AS `1`, 6 AS `2024-01-31`) TO " + at("a.csv"));
        assertThat(table(at("a.csv"))).containsExactly("land STRING|1 BIGINT|2024-01-31 BIGINT", "FR|5|6");
        assertThat(read("\"1,234\"\n5\n")).containsExactly("_c0 BIGINT", "1234", "5");
    }

    @Test
    void quotedDecimalCommasPutThousandsInDoubt() {
        String from = save("a.csv", "a,b\n\"1,5\",\"1,234\"\n");
        assertThat(refusal("KD001", from)).contains("1,234", "decimalSeparator");
        assertThat(table(from + " WITH (decimalSeparator ',')")).last().isEqualTo("1.5|1.234");
    }

    @Test
    void aLateQuoteSettlesTheQuotingAsAnEarlyOneDoes() {
        assertThat(read("a,b\n" + "1,x\n".repeat(20_000) + "2,\"say \\\"hi\\\"\"\n"))
                .hasSize(20_002)
                .last()
                .isEqualTo("2|say \"hi\"");
        assertThat(table(save("a.tsv", "a\tb\n" + "1\tx\n".repeat(20_000) + "2\t\"Big\" one\n")))
                .hasSize(20_002)
                .last()
                .isEqualTo("2|\"Big\" one");
    }

    @Test
    void numbersInSeveralFilesGetTheTypeTheyWouldInOne() {
        save("all/a.csv", "n,m\n9007199254740993,0.12345678901234567891\n");
        save("all/b.csv", "n,m\n1.5,2\n");
        assertThat(table(at("all")))
                .containsExactly(
                        "n DECIMAL(38,1)|m DECIMAL(38,20)",
                        "9007199254740993.0|0.12345678901234567891",
                        "1.5|2.00000000000000000000");
    }

    @Test
    void aLateOddityAmongNumbersIsNoticed() {
        for (String odd : List.of("-", "-07", "00", "1-", "1.2.3", "\u00e9")) {
            assertThat(rows("SELECT typeof(a), typeof(b) FROM "
                            + save("a.csv", "a,b\n" + "-12,1.5\n0,\n".repeat(300) + odd + "," + odd) + " LIMIT 1"))
                    .as(odd)
                    .containsExactly("string\tstring");
        }
    }

    @Test
    void noMemberOfAGzipFileIsPassedOver() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        int second = 0;
        for (String member : List.of("a\n1\n", "2\n")) {
            second = packed.size();
            try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
                gzip.write(member.getBytes(StandardCharsets.UTF_8));
            }
        }
        byte[] whole = packed.toByteArray();
        assertThat(table(save("a.csv.gz", Arrays.copyOf(whole, whole.length + 512))))
                .containsExactly("a BIGINT", "1", "2");
        for (int length = second + 1; length < whole.length; length++) {
            assertThat(refusal("KD001", save("a.csv.gz", Arrays.copyOf(whole, length))))
                    .contains("cut short");
        }
        whole[second] = 0;
        assertThat(refusal("KD001", save("a.csv.gz", whole))).contains("damaged");
    }
}
