package dev.ingot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.Engine;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jline.terminal.Size;
import org.jline.terminal.TerminalBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Types at a shell through JLine's own line discipline, and waits for what the screen shows.
@Timeout(60)
class ShellTest {
    private static final String CONTROL_C = "\003";
    private static final String CONTROL_D = "\004";
    private static final String UP = "\033OA";

    @TempDir
    Path folder;

    private final Engine engine = Engine.open();

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void waitsForASemicolonAndSurvivesFailures() throws Exception {
        try (Person person = new Person()) {
            person.enter(".format csv");
            person.enter(
                    "SELECT 'x;\ry' AS a /* /* */ ;\r*/, 1 != 2 AS b, '\\\\' AS c\r;",
                    "a,b,c",
                    "\"x;",
                    "y\",true,\\",
                    "Time: ");
            person.enter("SELECT oops;", "ERROR 42703");
            person.enter(".nope", "There is no command .nope");
            person.enter(".timer maybe", "Usage: .timer on|off");
            person.enter(".read " + folder.resolve("missing.sql"), "there is no such file");
            person.enter("help", "Ctrl-C cancels");
        }
    }

    @Test
    void controlCCancelsTheQueryAndNotTheShell() throws Exception {
        try (Person person = new Person()) {
            person.type("SELECT max(id % 7) FROM range(1000000000000); CREATE TABLE later (a INT);\r");
            person.see("% pipeline 1: Scan range");
            person.type(CONTROL_C);
            person.see("ERROR HY008", "ingot> ");
            person.type("SELECT dropped");
            person.see("ed");
            person.type(CONTROL_C);
            person.see("ingot> ");
            person.enter("SHOW TABLES;", "(0 rows)");
        }
    }

    @Test
    void completesNames() throws Exception {
        try (Person person = new Person()) {
            person.enter("CREATE TABLE readings AS SELECT 41 AS `air pressure`, 'abc' AS station;");
            person.enter("sele\tair\t+ 1, char_len\tstatio\t) FROM readi\t;", "42 |", "3", "(1 row)");
        }
    }

    @Test
    void keepsAPrivateHistoryAcrossRuns() throws Exception {
        try (Person person = new Person()) {
            person.enter("SELECT 6 *\r7 AS answer;", "42");
        }
        assertThat(Files.getPosixFilePermissions(folder.resolve("history")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        try (Person person = new Person()) {
            person.enter(UP, "42");
        }
    }

    @Test
    void fitsTablesToTheWindowAndWritesAProfile() throws Exception {
        Path page = folder.resolve("my profile.html");
        try (Person person = new Person()) {
            person.enter(".profile " + page, "There is no profile");
            person.enter("SELECT 12345 AS n, repeat('日', 100) AS s;", "12345 | " + "日".repeat(35) + "…", ".fit off");
            person.enter(".fit off");
            person.enter("SELECT repeat('日', 100) AS whole;", "日".repeat(100));
            person.enter(".profile '" + page + "'");
        }
        assertThat(page).content(StandardCharsets.UTF_8).contains("AS whole");
    }

    private final class Person implements AutoCloseable {
        private final ByteArrayOutputStream shown = new ByteArrayOutputStream() {
            @Override
            public synchronized void flush() {
                notifyAll();
            }
        };
        private final OutputStream keyboard;
        private final org.jline.terminal.Terminal screen;
        private final Thread shell;
        private int seen;

        Person() throws IOException, InterruptedException {
            Pipe pipe = Pipe.open();
            keyboard = Channels.newOutputStream(pipe.sink());
            screen = TerminalBuilder.builder()
                    .system(false)
                    .provider("exec")
                    .type("xterm")
                    .graphemeCluster(false)
                    .encoding(StandardCharsets.UTF_8)
                    .size(Size.of(80, 24))
                    .streams(Channels.newInputStream(pipe.source()), shown)
                    .build();
            PrintWriter out = new PrintWriter(new OutputStreamWriter(shown, StandardCharsets.UTF_8), true);
            Terminal terminal = new Terminal(new BufferedReader(Reader.of("")), out, out, true);
            Optional<Path> history = Optional.of(folder.resolve("history"));
            shell = Thread.ofPlatform()
                    .daemon()
                    .start(new Shell(terminal, screen, engine.openSession(), Format.TABLE, history, _ -> {})::run);
            see("ingot> ");
        }

        void type(String keys) throws IOException {
            keyboard.write(keys.getBytes(StandardCharsets.UTF_8));
        }

        /// Types a line, and expects the answers and then a prompt.
        void enter(String keys, String... answers) throws IOException, InterruptedException {
            type(keys + "\r");
            // The editor turns bracketed paste off as it hands the line over.
            see("\033[?2004l");
            see(answers);
            see("ingot> ");
        }

        void see(String... texts) throws InterruptedException {
            synchronized (shown) {
                for (String text : texts) {
                    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(15);
                    while (unseen().indexOf(text) < 0 && System.nanoTime() < deadline) {
                        shown.wait(100);
                    }
                    assertThat(unseen()).contains(text);
                    seen += unseen().indexOf(text) + text.length();
                }
            }
        }

        private String unseen() {
            return shown.toString(StandardCharsets.UTF_8).substring(seen);
        }

        @Override
        public void close() throws IOException, InterruptedException {
            type(CONTROL_D);
            assertThat(shell.join(Duration.ofSeconds(30))).isTrue();
            keyboard.close();
            screen.close();
        }
    }
}
