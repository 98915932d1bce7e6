package dev.ingot.fuzz;

/// How a case turned out.
///
/// @param kind what failures of one cause are likely to share
record Verdict(Outcome outcome, String kind, String details) {
    enum Outcome {
        ROWS("returned rows, as DuckDB did"),
        NO_ROWS("returned no rows, as DuckDB did"),
        SAME_ERROR("failed, as DuckDB did"),
        OWN_CHECK("have no form for DuckDB, and agreed with plain Ingot"),
        NO_REFERENCE("were refused by DuckDB, and agreed with plain Ingot"),
        DISPUTED("got two answers from DuckDB, and agreed with one and with plain Ingot"),
        REFUSED("were refused"),
        WRONG("gave a wrong answer or a wrong error"),
        INTERNAL("gave an internal error, a leak or no answer in time");

        final String description;

        Outcome(String description) {
            this.description = description;
        }

        boolean isFault() {
            return this == WRONG || this == INTERNAL;
        }
    }

    Verdict(Outcome outcome) {
        this(outcome, "", "");
    }

    /// The kind is an error's first line without its numbers and names.
    static String kindOf(Answer answer) {
        return answer instanceof Answer.Failure(String state, String message)
                ? state + " "
                        + message.lines()
                                .findFirst()
                                .orElse("")
                                .replaceAll("\"[^\"]*\"|'[^']*'|\\S*\\d\\S*", "_")
                                .replaceFirst("(?<=^.{100}).*", "")
                : "rows";
    }
}
