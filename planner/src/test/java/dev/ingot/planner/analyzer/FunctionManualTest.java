package dev.ingot.planner.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.function.FunctionSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/// Keeps the tables of docs/functions.md equal to the catalog. `-Dingot.update=true` rewrites them.
class FunctionManualTest {
    private static final Path PAGE = Path.of("..", "docs", "functions.md");
    private static final String HEADING = "## Signatures\n";

    @Test
    void listsEveryFunction() throws IOException {
        String page = Files.readString(PAGE);
        StringBuilder expected = new StringBuilder(page.substring(0, page.indexOf(HEADING))).append(HEADING);
        Map<String, Map<String, List<String>>> namesByRow = new LinkedHashMap<>();
        for (FunctionSummary function : FunctionCatalog.all()) {
            namesByRow
                    .computeIfAbsent(function.category(), _ -> new LinkedHashMap<>())
                    .computeIfAbsent(
                            cell(function.signatures(), "<br>") + " | " + function.description(),
                            _ -> new ArrayList<>())
                    .add(function.name());
        }
        namesByRow.forEach((category, rows) -> {
            expected.append("\n### " + category + "\n\n| Names | Operands and result | Gives |\n| --- | --- | --- |\n");
            rows.forEach((row, names) -> expected.append("| " + cell(names, ", ") + " | " + row + " |\n"));
        });
        if (Boolean.getBoolean("ingot.update")) {
            Files.writeString(PAGE, expected);
        }
        assertThat(Files.readString(PAGE)).isEqualTo(expected.toString());
    }

    private static String cell(List<String> items, String separator) {
        return items.stream().map(item -> "`" + item.replace("|", "\\|") + "`").collect(Collectors.joining(separator));
    }
}
