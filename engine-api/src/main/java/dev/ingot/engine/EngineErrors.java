package dev.ingot.engine;

import dev.ingot.formats.file.FileAccess;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.unresolved.Spelling;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.Collection;
import java.util.List;

/// The errors of commands and settings, with Spark's SQLSTATEs.
public final class EngineErrors {
    private static final SqlState CLOSED = new SqlState("08003");
    private static final SqlState BAD_SETTING = new SqlState("22022");
    private static final SqlState NULL_NOT_ALLOWED = new SqlState("42000");
    private static final SqlState WRONG_KIND = new SqlState("42809");
    private static final SqlState READS_TEMPORARY = new SqlState("42K0F");
    private static final SqlState UNKNOWN_SETTING = new SqlState("42K0I");
    private static final SqlState ALREADY_EXISTS = new SqlState("42P07");

    private EngineErrors() {}

    public static QueryException closed(String what) {
        return new QueryException(CLOSED, what + " is closed");
    }

    static QueryException unknownSetting(String key, List<String> keys) {
        return new QueryException(UNKNOWN_SETTING, "there is no setting \"" + key + "\"")
                .withHint(Spelling.suggest(key, keys).orElse("SET alone lists the settings"));
    }

    static QueryException badSetting(String key, String value, String expected) {
        return new QueryException(BAD_SETTING, key + " cannot be '" + value + "': it must be " + expected);
    }

    static QueryException fixedSetting(String key) {
        return new QueryException(FileAccess.DENIED, key + " cannot be changed here")
                .withHint("it is chosen when the engine is opened");
    }

    static QueryException cappedSetting(String key, String most) {
        return new QueryException(FileAccess.DENIED, key + " cannot go beyond " + most + " on this engine");
    }

    static QueryException unknownRelation(Statement.Name name, Collection<String> names) {
        return Spelling.suggesting(about(name, SqlState.UNKNOWN_TABLE, "does not exist"), name.text(), names);
    }

    static QueryException alreadyExists(Statement.Name name) {
        return about(name, ALREADY_EXISTS, "already exists").withHint("use OR REPLACE or IF NOT EXISTS");
    }

    static QueryException wrongKind(Statement.Name name, Relation found) {
        String kinds = found instanceof Relation.Table ? "a table, not a view" : "a view, not a table";
        return new QueryException(WRONG_KIND, "\"" + name.text() + "\" is " + kinds).at(name.span());
    }

    static QueryException readsTemporary(Statement.Name view, String input) {
        return about(view, READS_TEMPORARY, "would outlast \"" + input + "\", which is temporary")
                .withHint("use CREATE TEMPORARY VIEW");
    }

    static QueryException nullNotAllowed(String table, String column) {
        return new QueryException(NULL_NOT_ALLOWED, "column \"" + column + "\" of \"" + table + "\" is NOT NULL");
    }

    private static QueryException about(Statement.Name name, SqlState state, String fact) {
        return new QueryException(state, "table or view \"" + name.text() + "\" " + fact).at(name.span());
    }
}
