package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileAccessTest extends FileFixture {
    private static final String DENIED = "42501";

    private Engine confined;
    private Session guest;

    @BeforeEach
    void confine() throws IOException {
        save("open/a.csv", "n\n1\n");
        save("open/parts/k=1/b.csv", "n\n2\n");
        save("opened/secret.csv", "n\n3\n");
        confined = Engine.builder()
                .threads(2)
                .set("timeout", "5min")
                .set("file_access", folder.resolve("open").toString())
                .open();
        guest = confined.openSession();
    }

    @AfterEach
    void close() {
        confined.close();
    }

    private List<String> read(String name) {
        return Results.lines(guest, "SELECT n FROM " + at(name));
    }

    private IngotException denied(String sql) {
        return failure(DENIED, () -> guest.execute(sql));
    }

    private void link(String name, String target) throws IOException {
        Files.createSymbolicLink(folder.resolve(name), folder.resolve(target));
    }

    private List<Path> everything() throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.sorted().toList();
        }
    }

    @Test
    void whatIsInsideIsReadAndWritten() throws IOException {
        link("open/same", "open/parts");
        assertThat(read("open/*.csv")).containsExactly("1");
        assertThat(read("open/same")).containsExactly("2");
        guest.execute("COPY (SELECT 7 AS n) TO " + at("open/out.parquet"));
        assertThat(read("open/./out.parquet")).containsExactly("7");
        failure("42K03", () -> read("open/absent.csv"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "opened/secret.csv",
                "opened",
                "open*/*.csv",
                "**/*.csv",
                "open/../opened/secret.csv",
                "open/*/../../opened/*",
                "open/../open/a.csv",
                ""
            })
    void whatIsOutsideIsNot(String name) {
        denied("SELECT * FROM " + at(name));
        denied("SELECT * FROM csv.`" + folder.resolve(name) + "`");
        denied("DESCRIBE " + at(name));
        denied("CREATE TEMPORARY VIEW v USING csv OPTIONS (path " + at(name) + ")");
        denied("CREATE VIEW v AS SELECT * FROM " + at(name));
        denied("COPY (SELECT 1 AS n) TO " + at(name) + " (FORMAT csv, OVERWRITE)");
        failure(DENIED, () -> guest.read(folder.resolve(name)).count());
    }

    @Test
    void linksDoNotLeadOut() throws IOException {
        guest.execute("CREATE VIEW parts AS SELECT * FROM " + at("open/parts"));
        link("open/file.csv", "opened/secret.csv");
        link("open/door", "opened");
        link("open/parts/k=2", "opened");
        List<Path> before = everything();
        for (String name :
                List.of("file.csv", "door", "door/secret.csv", "*.csv", "d*/secret.csv", "**/*.csv", "parts")) {
            denied("SELECT * FROM " + at("open/" + name));
        }
        denied("SELECT * FROM parts");
        denied("COPY (SELECT 1 AS n) TO " + at("open/file.csv") + " (OVERWRITE)");
        denied("COPY (SELECT 1 AS n) TO " + at("open/door/new.csv"));
        assertThat(everything()).isEqualTo(before);
        assertThat(folder.resolve("opened/secret.csv")).hasContent("n\n3\n");
    }

    @Test
    void aRefusalIsTheSameWhateverIsOutside() throws IOException {
        link("open/link.csv", "opened/later.csv");
        link("open/door", "opened");
        Supplier<List<String>> reasons = () -> Stream.of("opened/later.csv", "open/link.csv", "open/door/later.csv")
                .flatMap(name -> Stream.of("SELECT * FROM " + at(name), "COPY (SELECT 1 AS n) TO " + at(name)))
                .map(sql -> denied(sql).getMessage())
                .toList();
        List<String> whileAbsent = reasons.get();
        save("opened/later.csv", "n\n4\n");
        assertThat(reasons.get()).isEqualTo(whileAbsent);
    }

    @Test
    void partitionedOutputStaysInside() throws IOException {
        String copy = "COPY (SELECT 1 AS n, '../../../x' AS `../../k`) TO %s (PARTITION_BY (`../../k`), OVERWRITE)";
        // Its temporary name would be beside the allowed folder.
        denied(copy.formatted(at("open")));
        List<Path> before = everything();
        guest.execute(copy.formatted(at("open/out")));
        assertThat(everything())
                .filteredOn(path -> !path.startsWith(folder.resolve("open/out")))
                .isEqualTo(before);
        assertThat(read("open/out")).containsExactly("1");
    }

    @Test
    void anotherFileSystemIsOutsideWhateverItsPathsAre() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("files.zip"), Map.of("create", true))) {
            Path twin = zip.getPath(folder.resolve("open/a.csv").toString());
            Files.createDirectories(twin.getParent());
            Files.writeString(twin, "n\n5\n");
            assertThat(session.read(twin).count()).isOne();
            failure(DENIED, () -> guest.read(twin).count());
        }
    }

    @Test
    void sqlTakesNoMoreThanTheHostGave() {
        for (String change : List.of(
                "SET file_access = all",
                "RESET file_access",
                "SET temp_directory = " + at("open"),
                "SET max_temp_directory_size = -1",
                "SET memory_limit = '1MB'",
                "RESET memory_limit",
                "SET threads = 3",
                "SET timeout = 0",
                "SET timeout = '6min'")) {
            denied(change);
        }
        failure(DENIED, () -> guest.set("file_access", "all"));

        guest.execute("SET threads = 1; SET threads = 2; SET timeout = '4min'; SET time_zone = 'Asia/Tokyo'");
        guest.set("timeout", "1min");
        guest.set("memory_limit", "1GB");
        guest.execute("RESET; RESET timeout");
        assertThat(Results.lines(guest, "SET")).contains("timeout\t1min", "memory_limit\t1GB", "time_zone\tUTC");
        denied("SELECT * FROM " + at("opened/secret.csv"));
    }

    @Test
    void noneTurnsFilesOffForEveryConnection() throws SQLException {
        try (Connection first = DriverManager.getConnection("jdbc:ingot:mem:closed?file_access=none");
                Connection second = DriverManager.getConnection("jdbc:ingot:mem:closed")) {
            for (Connection connection : List.of(first, second)) {
                assertThatThrownBy(() -> connection.createStatement().execute("SELECT * FROM " + at("open/a.csv")))
                        .hasMessageContaining(DENIED);
            }
            assertThatThrownBy(() -> DriverManager.getConnection("jdbc:ingot:mem:closed?file_access=all"))
                    .hasMessageContaining(DENIED);
        }
    }

    @Test
    void aFolderMustExist() {
        failure(
                "22022",
                () -> Engine.builder()
                        .set("file_access", folder.resolve("absent").toString()));
        failure("22022", () -> Engine.builder().set("file_access", ""));
    }
}
