package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.planner.analyzer.FunctionCatalog;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FunctionCatalogTest {
    @Test
    void describesEveryFunction() {
        assertThat(FunctionCatalog.names()).hasSizeGreaterThan(350);
        assertThat(FunctionCatalog.all())
                .filteredOn(function -> function.description().isEmpty())
                .isEmpty();
    }

    /// So no function can be called without being in the manual.
    @Test
    void refusesEverySparkFunctionThatItDoesNotList() throws IOException, SQLException {
        List<String> others;
        try (InputStream names = FunctionCatalog.class.getResourceAsStream("spark-functions.txt")) {
            others = new ArrayList<>(List.of(new String(names.readAllBytes(), StandardCharsets.UTF_8)
                    .strip()
                    .split("\\s+", -1)));
        }
        others.removeAll(FunctionCatalog.names());
        List<String> callable = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:ingot:");
                java.sql.Statement statement = connection.createStatement()) {
            for (String name : others) {
                try {
                    statement.execute("SELECT `" + name + "`(1)");
                    callable.add(name);
                } catch (SQLException refusal) {
                    if (!refusal.getSQLState().equals("0A000")) {
                        callable.add(name + " " + refusal.getSQLState());
                    }
                }
            }
        }
        assertThat(callable).isEmpty();
    }
}
