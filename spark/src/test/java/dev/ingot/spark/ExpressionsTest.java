package dev.ingot.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExpressionsTest {
    @BeforeAll
    static void writeTables() {
        Samples.register();
    }

    static List<String> selectLists() {
        return List.of("""
                i + k, i - tiny, i * id, x / 3, i % 7, id div 3, -i, +tiny, abs(price), pmod(i, 7), price * price,
                price / 3, wide + price, -wide, round(price, 1), bround(x), round(i, -1), ceil(price), floor(x),
                sqrt(x), cbrt(x), exp(x), expm1(x), ln(x), log10(x), log2(x), log1p(x), pow(x, 2), sign(odd), rint(x),
                sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), atan2(x, odd), sinh(x), cosh(x), tanh(x), degrees(x),
                radians(x), hypot(x, 2), isnan(odd), nanvl(odd, x), greatest(i, k, 3), least(odd, x), i & k, i | k,
                i ^ k, ~i, shiftleft(i, 3), shiftright(i, 1), shiftrightunsigned(id, 2), bit_count(id),
                hash(s, price, list), xxhash64(i, odd, wide)""", """
                substr(s, 2, 3), startswith(s, 'a'), endswith(s, ' '), contains(s, 'b'), s RLIKE '^a.*c$',
                s LIKE 'a!_b%' ESCAPE '!', s LIKE '_b%c%', upper(s), lower(s), initcap(s), length(s), octet_length(s),
                bit_length(s), s || '-' || i, concat_ws('/', s, 'x'), replace(s, 'ab', 'Z'), repeat(s, 2),
                lpad(s, 7, '*'), rpad(s, 3, '*'), instr(s, 'b'), locate('b', s, k), translate(s, 'ab', 'B'),
                substring_index(s, ',', -1), split(s, ','), reverse(s), ascii(s), chr(id), trim(s), ltrim(s), rtrim(s),
                regexp_extract(s, '(a)(.)', 2), regexp_replace(s, '[ab]', '#'), hex(id), md5(s), sha1(s), sha2(s, 256),
                crc32(s), get_json_object(concat('{"a":', i, '}'), '$.a')""", """
                year(day), quarter(day), month(day), day(day), dayofweek(day), dayofyear(day), weekday(day),
                weekofyear(day), hour(moment), minute(moment), second(moment), last_day(day), add_months(day, i),
                months_between(moment, day), trunc(day, 'MM'), date_trunc('HOUR', moment), make_date(2000, g + 1, 28),
                date_format(moment, 'yyyy-MM-dd HH'), from_unixtime(id * 9999 - 5), unix_date(day), date_from_unix_date(i),
                unix_seconds(moment), unix_millis(moment), unix_micros(moment), timestamp_micros(id),
                moment + INTERVAL 36 HOURS, day + INTERVAL 1 MONTH, moment + INTERVAL 1 YEAR, date_add(day, tiny),
                date_sub(day, i), datediff(day, DATE '2001-01-01'), date(moment), timestamp(day), string(moment),
                unix_date(date_add(day, 2147483647)), from_unixtime(id + 1700000000000000, 'yyyy-MM-dd')""", """
                i IN (1, -26, NULL), k IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 14, 21), s NOT IN ('', 'x'), odd = 0, odd > x,
                i <=> k, i < k OR s = '' AND NOT price >= 1, if(i > 0, s, 'no'), CASE g WHEN 1 THEN x WHEN 2 THEN 0 END,
                coalesce(i, k, 0), nullif(g, 2), string(price), string(odd), int(price), double(wide), bigint(x),
                try_cast(s AS INT), try_cast(odd AS BIGINT), cast(x AS DECIMAL(9,1)), boolean(i),
                bigint(9223372036854775807D + g), pair.b, tags['one'], size(list), array_contains(list, 1),
                array(i, k)[1], element_at(tags, 'two'), named_struct('n', i, 's', s), map_keys(tags), map_values(tags),
                coalesce(list, array(1L, NULL)), pair = named_struct('a', 1L, 'b', '1'),
                i - (SELECT max(size) FROM kinds), (SELECT min(label) FROM kinds), (SELECT max(key) FROM kinds WHERE size < 0)""");
    }

    @ParameterizedTest
    @MethodSource("selectLists")
    void giveSparksValues(String items) {
        TestSpark.Run run = TestSpark.sameRows(
                "SELECT id, " + items + " FROM facts", "spark.sql.session.timeZone=America/Los_Angeles");
        assertThat(run.coverage().left()).isEmpty();
    }

    @Test
    void padCharColumns() {
        TestSpark.run("CREATE TABLE padded (s CHAR(9)) USING parquet LOCATION '%s'"
                .formatted(TestSpark.folder().resolve("facts")));
        assertThat(TestSpark.sameRows("SELECT s FROM padded").coverage().left()).isEmpty();
    }
}
