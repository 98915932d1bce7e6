package dev.ingot.runtime.function.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.type.Column;
import java.nio.charset.StandardCharsets;
import java.util.List;

/// Writes the members of JSON objects: the fields of a struct, or the columns of a row. Thread-safe.
public final class JsonMembers {
    private final byte[][] keys;
    private final JsonEncoder[] values;
    private final boolean skipsNulls;

    public JsonMembers(List<Column> members, JsonOptions options) {
        keys = members.stream().map(member -> key(member.name())).toArray(byte[][]::new);
        values = members.stream()
                .map(member -> new JsonEncoder(member.type(), options))
                .toArray(JsonEncoder[]::new);
        skipsNulls = options.skipsNullFields();
    }

    /// A name in quotes, with its colon.
    private static byte[] key(String name) {
        return ('"' + new String(JsonStringEncoder.getInstance().quoteAsString(name)) + "\":")
                .getBytes(StandardCharsets.UTF_8);
    }

    /// Appends a member, given as its [Words], unless it is a NULL that is left out.
    ///
    /// @param any whether the object has a member already
    /// @return whether it has one now
    public boolean write(
            FunctionContext context,
            TextBuffer text,
            boolean any,
            int member,
            boolean isNull,
            long first,
            long second) {
        if (isNull && skipsNulls) {
            return any;
        }
        (any ? text.appendByte(',') : text).append(keys[member]);
        if (isNull) {
            text.append(JsonEncoder.NULL);
        } else {
            values[member].write(context, text, first, second);
        }
        return true;
    }
}
