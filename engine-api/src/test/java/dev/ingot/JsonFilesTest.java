package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonFilesTest extends FileFixture {
    private String json(String text) {
        return save("a.json", text.replace('\'', '"'));
    }

    @Test
    void linesAndArraysReadAlike() {
        String first = "{'n':1,'s':'a\\u00e9\\ud83d\\ude00\\n\\\\','day':'31/01/2024'}";
        String second = "{ 'day' : '01/02/2024', '\\u006e' : 0, 'n' : 2.5 }";
        for (String text : List.of(
                first + "\n" + second,
                "\uFEFF" + first + "\r\n\r\n" + second + "\r\n",
                first + second,
                " [" + first + ",\n" + second + "]\n")) {
            assertThat(table(json(text)))
                    .as(text)
                    .containsExactly("n DOUBLE|s STRING|day DATE", "1.0|aé😀\n\\|2024-01-31", "2.5|NULL|2024-02-01");
        }
    }

    @Test
    void nestedValuesAreMergedAndMixedOnesStayText() {
        assertThat(table(json("""
                {'tags':[1,null],'user':{'id':7},'any':1,'code':'12','none':null,'x':NaN}
                {'tags':[2.5],'user':{'on':true,'id':8,'pets':[{'k':'}'}]},'any':{'a': [1]},'x':1}
                """)))
                .containsExactly(
                        "tags ARRAY<DOUBLE>|user STRUCT<id: BIGINT, on: BOOLEAN, pets: ARRAY<STRUCT<k: STRING>>>|any STRING|code STRING|none STRING|x DOUBLE",
                        "[1.0, null]|{7, null, null}|1|12|NULL|NaN",
                        "[2.5]|{8, true, [{}}]}|{\"a\": [1]}|NULL|NULL|1.0");
    }

    @Test
    void anObjectWithManyKeysIsAMap() {
        String text = IntStream.range(0, 20_000)
                .mapToObj(key -> "{'m':{'k" + key + "':" + key + "}}\n")
                .collect(Collectors.joining());
        assertThat(table(json(text)))
                .startsWith("m MAP<STRING, BIGINT>", "{k0 -> 0}")
                .endsWith("{k19999 -> 19999}");
    }

    @Test
    void threadsFindRecordsAmongNestedObjects() {
        SplittableRandom random = new SplittableRandom(6);
        List<String> records = IntStream.range(0, 3000)
                .mapToObj(n -> "{'n':" + n + ",'s':'},{','parts':["
                        + "{'n':-1},\n".repeat(random.nextInt(n % 1000 == 1 ? 40_000 : 20)) + "{}]}")
                .toList();
        for (String text : List.of(
                "[" + String.join(",\n", records) + ",{'late':true}]",
                String.join("\n", records) + "\n{'late':true}")) {
            assertThat(rows("SELECT count(*), sum(n), count(s), count(late) FROM " + json(text)))
                    .containsExactly("3001\t4498500\t3000\t1");
        }
    }

    @Test
    void badFilesNameTheirLine() {
        String good = "{'a':1}\n".repeat(30_000);
        for (String bad : List.of(
                "{'a':1",
                "{'a':1,}\n" + good,
                "{'a':tru}",
                "{'a':'x\n'}",
                "{'a':1.}",
                "{'a':'\\x'}",
                "7\n",
                "{'a':" + "[".repeat(5000))) {
            assertThat(refusal("KD001", json(good + bad))).as(bad).contains("a.json, line 30001");
        }
        assertThat(refusal("KD001", json("[{'a':1},\n{'a':2}"))).contains("line 2");
        assertThat(refusal("KD001", json("[{'a':1}]\n[{'a':2}]"))).contains("line 2");
        assertThat(refusal("22018", json("{'a':1}\n{'a':'x'}") + " WITH (schema 'A INT')"))
                .contains("line 2");
    }
}
