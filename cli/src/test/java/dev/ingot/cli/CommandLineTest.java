package dev.ingot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    private static final String AWKWARD = """
            SELECT * FROM VALUES (1, 'a,"b"', 1.50, true), (22, '', NULL, false), (NULL, 'x\\ny', -0.25, NULL)
            AS t (id, name, price, ok)""";

    private record Exit(int status, String out, String err) {}

    private static Exit run(String... arguments) {
        return pipe("", arguments);
    }

    private static Exit pipe(String input, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(new BufferedReader(new StringReader(input)), out, new PrintWriter(err), false);
        return new Exit(Main.run(terminal, arguments), out.toString(), err.toString());
    }

    @Test
    void printsATable() {
        assertThat(run("-c", AWKWARD)).isEqualTo(new Exit(0, """
                  id | name  | price | ok
                -----+-------+-------+------
                   1 | a,"b" |  1.50 | true
                  22 |       |  NULL | false
                NULL | x\\ny  | -0.25 | NULL
                (3 rows)
                """, ""));
        assertThat(run("-c", "SELECT id FROM range(2500)").out().lines())
                .hasSize(2503)
                .endsWith("2499", "(2500 rows)");
        assertThat(run("-c", "EXPLAIN SELECT 1").out()).startsWith("== Physical Plan ==\n");
    }

    @Test
    void printsCsv() {
        assertThat(run("--format", "csv", "-c", AWKWARD).out())
                .isEqualTo("id,name,price,ok\n1,\"a,\"\"b\"\"\",1.50,true\n22,\"\",,false\n,\"x\ny\",-0.25,\n");
    }

    @Test
    void printsJson() {
        assertThat(run(
                                "--format",
                                "json",
                                "-c",
                                AWKWARD,
                                "-c",
                                "SELECT CAST('NaN' AS DOUBLE) AS d, X'00FF' AS b; SELECT * FROM range(0)")
                        .out())
                .isEqualTo("""
                        [
                        {"id":1,"name":"a,\\"b\\"","price":1.50,"ok":true},
                        {"id":22,"name":"","price":null,"ok":false},
                        {"id":null,"name":"x\\ny","price":-0.25,"ok":null}
                        ]
                        [
                        {"d":"NaN","b":"AP8="}
                        ]
                        []
                        """);
    }

    @Test
    void aScriptStopsAtItsFirstFailure(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(
                folder.resolve("script.sql"), "SELECT a FROM t; -- one; two\nSELECT b FROM t;\nSELECT 3");
        Exit exit = run("--format", "csv", "-c", "CREATE TABLE t AS SELECT ';' AS a", "-f", script.toString());
        assertThat(exit.status()).isEqualTo(1);
        assertThat(exit.out()).isEqualTo("a\n\";\"\n");
        assertThat(exit.err())
                .startsWith("ERROR 42703")
                .contains("(line 2, column 8)")
                .doesNotContain("\tat ");
    }

    @Test
    void badArgumentsAreNamedOnStandardError() {
        assertThat(run("-f", "missing.sql"))
                .isEqualTo(new Exit(1, "", "cannot read missing.sql: there is no such file" + System.lineSeparator()));
        assertThat(run("--format", "xml").status()).isEqualTo(2);
        assertThat(run("tpch", "--scale", "0").status()).isEqualTo(2);
        assertThat(run("--set", "thread=1", "-c", "SELECT 1").err()).contains("did you mean \"threads\"?");
        assertThat(run("--set", "threads=1", "tpch").err()).startsWith("Options go after the command");
        assertThat(run("--help").out()).contains("--format", "tpch");
    }

    @Test
    void pipedInputIsAScript() {
        assertThat(pipe("SELECT 1 AS a;\nSELECT 2 AS b", "--format", "csv")).isEqualTo(new Exit(0, "a\n1\nb\n2\n", ""));
    }

    @Test
    void tablesAlignWideCharactersAndDisarmControls() {
        assertThat(run("-c", "SELECT * FROM VALUES ('日本！', 1), ('e\u0301😀', 2), ('\033[H\u202e', 3) AS t (s, n)")
                        .out())
                .isEqualTo("""
                        s            | n
                        -------------+--
                        日本！       | 1
                        e\u0301😀          | 2
                        \\x1b[H\\u202e | 3
                        (3 rows)
                        """);
        assertThat(run("-c", "SELECT array(named_struct('a', 'x\\ty'), NULL) AS a, map(1, 2) AS m")
                        .out())
                .contains("[{x\\ty}, null] | {1 -> 2}");
        assertThat(run("-c", "SELECT CAST(concat(chr(27), '[2J') AS INT)").err())
                .contains("\\x1b[2J")
                .doesNotContain("\033");
    }

    @Test
    void theProfileHasEachQueryThatRan(@TempDir Path folder) {
        Path page = folder.resolve("out.html");
        Exit exit = run(
                "--timer", "--profile", page.toString(), "-c", "SET threads = 1; SELECT 1 < 2; SELECT 3; SELECT oops");
        assertThat(exit.status()).isEqualTo(1);
        assertThat(exit.err()).containsPattern("(Time: \\d+\\.\\d{3} s\\R){3}ERROR 42703");
        assertThat(page)
                .content(StandardCharsets.UTF_8)
                .contains("SELECT 1 &lt; 2", "Statement 2")
                .doesNotContain("Statement 3");
        Exit refused = run("--profile", folder.resolve("no/out.html").toString(), "-c", "SELECT 1");
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("cannot write", "there is no such folder");
    }

    @Test
    void tpchChecksItsAnswers() {
        Exit exit = run("tpch", "--scale", "0.01", "--runs", "1");
        assertThat(exit.status()).as(exit.err()).isZero();
        assertThat(exit.out()).contains("Q22", "22 of 22 answers are right");
        assertThat(exit.err()).contains("Generating", "Running");
    }
}
