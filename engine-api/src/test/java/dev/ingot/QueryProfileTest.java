package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class QueryProfileTest {
    private final Engine engine = Engine.open();
    private final Session session = engine.openSession();

    @AfterEach
    void close() {
        engine.close();
    }

    /// The page's body, which is also well-formed XML.
    private Document page(String sql) throws Exception {
        QueryResult result = session.query(sql);
        result.rows().forEach(_ -> {});
        result.close();
        String html = QueryProfile.toHtml(List.of(result.profile().orElseThrow()));
        String body = html.substring(html.indexOf("<body>"), html.lastIndexOf("</html>"));
        return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(body)));
    }

    private static List<Element> elements(Document page, String tag) {
        NodeList all = page.getElementsByTagName(tag);
        return IntStream.range(0, all.getLength())
                .mapToObj(index -> (Element) all.item(index))
                .toList();
    }

    private static List<String> texts(Document page, String tag) {
        return elements(page, tag).stream().map(Element::getTextContent).toList();
    }

    @Test
    void showsEachStagesRowsAndEachPipelinesJava() throws Exception {
        Document page = page("""
                SELECT a.id % 7 AS k, count(*) FROM range(100000) a JOIN range(1234) b ON a.id = b.id
                GROUP BY k ORDER BY k""");
        assertThat(texts(page, "header"))
                .anyMatch(text -> text.contains("build side of #1") && text.contains("1,234 rows"))
                .first()
                .asString()
                .contains("Result", "7 rows");
        assertThat(texts(page, "details")).hasSize(4).allMatch(text -> text.contains("class Pipeline"));
        assertThat(elements(page, "a").stream()
                        .filter(bar -> bar.getAttribute("class").endsWith(" run"))
                        .map(bar -> bar.getAttribute("href"))
                        .distinct())
                .containsExactlyInAnyOrder("#s1p1", "#s1p2", "#s1p3", "#s1p4");
    }

    @Test
    void everyKindOfStageIsDrawn() throws Exception {
        Document page = page("""
                WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 9),
                s AS (SELECT id % 50 AS k, rand(1) AS x FROM range(1000) GROUP BY k)
                SELECT rank() OVER (ORDER BY n) FROM r FULL JOIN s ON n = k
                UNION ALL (SELECT k FROM s WHERE x < 2 LIMIT 3)""");
        assertThat(texts(page, "header"))
                .anyMatch(text -> text.contains("Shared") && text.contains("50 rows"))
                .first()
                .asString()
                .contains("53 rows");
        assertThat(texts(page, "b")).contains("Recursion", "Window", "Limit", "UnionAll");
    }

    @Test
    void usersTextStaysText() throws Exception {
        String markup = "\"><script>alert(1)</script><img src=x onerror=y>&amp;";
        session.execute("CREATE TEMP VIEW v AS SELECT CAST(id AS STRING) AS `" + markup + "` FROM range(9)");
        session.execute("CREATE TABLE `t" + markup + "` AS SELECT * FROM v");
        String sql = "SELECT * FROM `t" + markup + "` WHERE `" + markup + "` <> '" + markup + "'";
        Document page = page(sql);
        assertThat(elements(page, "*")).extracting(Element::getTagName).doesNotContain("script", "img");
        assertThat(texts(page, "pre").getFirst()).isEqualTo(sql);
        assertThat(texts(page, "summary").getFirst()).contains(markup);
        assertThat(elements(page, "div"))
                .anyMatch(div -> div.getAttribute("title").contains(markup));
    }

    @Test
    void onlyAQueryThatHasEndedHasAProfile() {
        try (QueryResult command = session.query("SET threads = 1");
                QueryResult open = session.query("SELECT * FROM range(10)")) {
            command.loadNextBatch();
            assertThat(command.profile()).isEmpty();
            assertThat(open.profile()).isEmpty();
        }
    }

    @Test
    void progressFollowsTheRowsThatHaveBeenRead() {
        int rows = 4_000_000;
        session.set("threads", "1");
        Query query = session.sql("SELECT id FROM range(" + rows + ")");
        assertThat(query.progress()).isEmpty();
        try (QueryResult result = query.run()) {
            for (long read = 0; read < rows / 2; read += result.rowCount()) {
                result.loadNextBatch();
            }
            QueryProgress half = query.progress().orElseThrow();
            assertThat(half.pipeline()).isEqualTo(1);
            assertThat(half.fraction().orElseThrow()).isBetween(0.4, 0.8);
        }
        assertThat(query.progress()).isEmpty();
    }
}
