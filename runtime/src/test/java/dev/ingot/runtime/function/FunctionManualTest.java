package dev.ingot.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/// Keeps the tables of docs/functions.md equal to the registry. `-Dingot.update=true` rewrites them.
class FunctionManualTest {
    private static final Path PAGE = Path.of("..", "docs", "functions.md");
    private static final String HEADING = "## Signatures\n";

    @Test
    void listsEverySignature() throws IOException {
        String page = Files.readString(PAGE);
        StringBuilder expected = new StringBuilder(page.substring(0, page.indexOf(HEADING))).append(HEADING);
        for (FunctionFamily family : FunctionFamily.values()) {
            expected.append("\n### ")
                    .append(family.title())
                    .append("\n\n| Names | Operands and result |\n| --- | --- |\n");
            new TreeMap<>(family.functions()).forEach((name, overloads) -> {
                List<String> names = overloads.getFirst().names();
                if (name.equals(names.getFirst())) {
                    List<String> signatures =
                            overloads.stream().map(Overload::signature).toList();
                    expected.append("| " + cell(names, ", ") + " | " + cell(signatures, "<br>") + " |\n");
                }
            });
        }
        if (Boolean.getBoolean("ingot.update")) {
            Files.writeString(PAGE, expected);
        }
        assertThat(Files.readString(PAGE)).isEqualTo(expected.toString());
    }

    private static String cell(List<String> items, String separator) {
        return items.stream().map(item -> "`" + item.replace("|", "\\|") + "`").collect(Collectors.joining(separator));
    }
}
