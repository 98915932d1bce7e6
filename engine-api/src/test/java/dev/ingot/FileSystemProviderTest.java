package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSystemProviderTest {
    @Test
    void readsFoldersOfAnotherFileSystem(@TempDir Path folder) throws IOException {
        try (Engine engine = Engine.open();
                Session session = engine.openSession();
                FileSystem zip = FileSystems.newFileSystem(folder.resolve("files.zip"), Map.of("create", "true"))) {
            Path sales = Files.createDirectory(zip.getPath("/sales"));
            Files.writeString(sales.resolve("a.csv"), "region,units\nnorth,3\n");
            Files.writeString(sales.resolve("b.csv"), "region,units\nsouth,4\nnorth,5\n");
            assertThat(session.read(sales).count()).isEqualTo(3);
        }
    }
}
