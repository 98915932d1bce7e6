package dev.ingot.planner.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.runtime.error.QueryException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Checks column names, types and SQLSTATEs against Spark's golden files.
class SparkGoldenFilesTest {
    private static final PlannerSettings AS_IN_SPARKS_TESTS = PlannerSettings.DEFAULT.toBuilder()
            .doubleQuotedIdentifiers(false)
            .timeZone(ZoneId.of("America/Los_Angeles"))
            .build();
    private static final Pattern STATE = Pattern.compile("\"sqlState\" : \"(\\w+)\"");
    private static final Pattern FOUND_BEFORE_RUNNING = Pattern.compile("^\\S*(Analysis|Parse)Exception");

    /// A statement is passed over if it is unsupported, or reads a table that an unsupported one was to make.
    private static final Set<String> PASSED_OVER = Set.of("0A000", "42P01");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "column-resolution-aggregate",
                "comparator",
                "conditional-functions",
                "cross-join",
                "date",
                "except-all",
                "group-by-all",
                "having",
                "intersect-all",
                "literals",
                "name-precedence-in-order-by-and-having-with-conflicting-attributes",
                "null-handling",
                "order-by-all",
                "table-aliases",
                "try_cast",
                "union",
                "using-join",
                "postgreSQL/groupingsets",
                "postgreSQL/select_having",
                "postgreSQL/select_implicit",
                "postgreSQL/union",
                "subquery/in-subquery/simple-in",
                "subquery/negative-cases/subq-input-typecheck",
                "subquery/scalar-subquery/scalar-subquery-predicate",
                "typeCoercion/native/binaryComparison",
                "typeCoercion/native/booleanEquality",
                "typeCoercion/native/caseWhenCoercion",
                "typeCoercion/native/decimalPrecision",
                "typeCoercion/native/division",
                "typeCoercion/native/inConversion",
                "typeCoercion/native/promoteStrings",
                "typeCoercion/native/widenSetOperationTypes"
            })
    void agreesWithSpark(String file) {
        AnalysisSession session = new AnalysisSession(AS_IN_SPARKS_TESTS, "");
        String[] records =
                Resources.read("sql-tests/results/" + file + ".sql.out").split("-- !query\n", -1);
        int checked = 0;
        for (String record : List.of(records).subList(1, records.length)) {
            String[] parts = record.split("\n-- !query (schema|output)\n", -1);
            checked += check(session, parts[0].replaceAll("(?i)USING parquet", ""), parts[1], parts[2]) ? 1 : 0;
        }
        assertThat(checked).as("statements that were not passed over").isGreaterThan(records.length / 3);
    }

    private static boolean check(AnalysisSession session, String sql, String schema, String output) {
        if (output.contains("\"sqlState\" : \"0A000\"")) {
            return false; // what Spark does not support may run here, or be a plain mistake
        }
        Optional<Plan> plan;
        try {
            plan = session.run(sql);
        } catch (QueryException e) {
            if (PASSED_OVER.contains(e.state().code())) {
                return false;
            }
            assertThat(output).as("%s failed: %s", sql, e.reason()).contains("Exception");
            Matcher state = STATE.matcher(output);
            if (state.find()) {
                assertThat(e.state().code()).as(sql).isEqualTo(state.group(1));
            }
            return true;
        }
        assertThat(output).as(sql).doesNotContainPattern(FOUND_BEFORE_RUNNING);
        if (!schema.equals("struct<>")) {
            assertThat(AnalysisSession.schemaOf(plan.orElseThrow())).as(sql).isEqualTo(schema);
        }
        return true;
    }
}
