package dev.ingot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.Engine;
import dev.ingot.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.Parser;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditingTest {
    /// The completions at the `|` of a text.
    private static List<String> completions(Session session, String text) {
        List<Candidate> candidates = new ArrayList<>();
        new SqlCompleter(session)
                .complete(
                        null,
                        new LineParser().parse(text.replace("|", ""), text.indexOf('|'), Parser.ParseContext.COMPLETE),
                        candidates);
        return candidates.stream().map(Candidate::value).toList();
    }

    @Test
    void completionsSuitTheirPlace(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("trips.csv"), "fare,miles\n1,2\n");
        try (Engine engine = Engine.open();
                Session session = engine.openSession()) {
            session.execute("CREATE TABLE sales (qty INT, `q\033[2J` INT); CREATE TEMP VIEW staff AS SELECT 1 AS qtr");
            assertThat(completions(session, "SEL|")).containsExactly("SELECT");
            assertThat(completions(session, "select 1 from s|")).containsExactly("sales", "staff");
            assertThat(completions(session, "SELECT qt|")).containsExactly("qty", "qtr");
            assertThat(completions(session, "SELECT s.| FROM sales s")).containsExactly("qty");
            assertThat(completions(session, "SELECT '😀', Regexp_r|")).containsExactly("regexp_replace(");
            assertThat(completions(session, "SELECT * FROM '" + folder + "/t|")).containsExactly(file.toString());
            assertThat(completions(session, "SELECT far| FROM '" + file + "'")).containsExactly("fare");
            assertThat(completions(session, "SELECT far| FROM 'missing.csv'")).isEmpty();
            assertThat(completions(session, ".f|")).containsExactly(".format", ".fit");
            assertThat(completions(session, ".format c|")).containsExactly("csv");
        }
    }

    @Test
    void onlyASemicolonOutsideQuotesAndCommentsEndsAStatement() {
        assertThat(List.of("", "-- note", "SELECT 1; -- done", "SELECT ';';", "exit", " .help"))
                .allMatch(LineParser::isComplete);
        assertThat(List.of("SELECT 1", "SELECT ';", "SELECT '\\';", "SELECT `;", "SELECT 1 -- ;", "/* /* */ ;", "a; b"))
                .noneMatch(LineParser::isComplete);
    }

    @Test
    void highlightingKeepsTheText() {
        String sql = "select /* 😀 */ from_here, 'from' -- x\n\tFROM 'open";
        AttributedString coloured = SqlHighlighter.colour(sql);
        assertThat(coloured.toString()).isEqualTo(sql);
        assertThat(coloured.styleAt(0))
                .isEqualTo(coloured.styleAt(sql.indexOf("FROM")))
                .isNotEqualTo(coloured.styleAt(sql.indexOf("from'")))
                .isNotEqualTo(AttributedStyle.DEFAULT);
        assertThat(coloured.styleAt(sql.indexOf("from_here"))).isEqualTo(AttributedStyle.DEFAULT);
    }
}
