package dev.ingot.runtime.function.json;

import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.vector.Strings;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A path of `get_json_object`: `$`, then any of `.name`, `['name']`, `[index]` and `[*]`.
public final class JsonPath {
    private static final Pattern STEP = Pattern.compile("\\[(\\d{1,18})]|(\\[\\*])|\\.([^.\\[]+)|\\['([^']+)']");

    private sealed interface Step {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Member(byte[] name) implements Step {}

    private record Element(long index) implements Step {}

    private record EveryElement() implements Step {}

    /// How a match is written: a lone string bare, within an array as JSON, or an array as its elements.
    private enum Style {
        BARE,
        QUOTED,
        FLAT
    }

    private final Step[] steps;

    /// A path that is not valid matches nothing.
    private final boolean valid;

    JsonPath(String path) {
        List<Step> found = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        int end = 1;
        for (;
                path.startsWith("$")
                        && step.region(end, path.length()).lookingAt()
                        && !step.group().equals(".*");
                end = step.end()) {
            found.add(
                    step.group(1) != null
                            ? new Element(Long.parseLong(step.group(1)))
                            : step.group(2) != null
                                    ? new EveryElement()
                                    : new Member(step.group(step.group(3) != null ? 3 : 4)
                                            .getBytes(StandardCharsets.UTF_8)));
        }
        steps = found.toArray(Step[]::new);
        valid = path.startsWith("$") && end == path.length();
    }

    /// Pushes the text of what the path selects, if anything.
    void select(JsonDocument document) {
        if (valid) {
            collect(document, 0, Style.BARE);
        }
        // Only Jackson knows what may follow a lone number or word.
        if (valid && steps.length == 0 && !document.isExhausted()) {
            throw document.unexpected("the end");
        }
    }

    /// Consumes one value, and pushes the text of what the steps from `at` on match in it.
    private void collect(JsonDocument document, int at, Style style) {
        byte symbol = document.peek();
        if (at == steps.length) {
            collectWhole(document, style);
        } else if (symbol == '{' && steps[at] instanceof Member member) {
            collectMember(document, member.name, at + 1, style);
        } else if (symbol == '[' && steps[at] instanceof Element element) {
            collectElement(document, element.index, at + 1, isWildcard(at + 1) ? Style.QUOTED : style);
        } else if (symbol == '[' && isWildcard(at)) {
            collectEvery(document, at + 1, style);
        } else {
            document.skip();
        }
    }

    private boolean isWildcard(int at) {
        return at < steps.length && steps[at] instanceof EveryElement;
    }

    private void collectWhole(JsonDocument document, Style style) {
        if (style == Style.FLAT && document.peek() == '[') {
            collectEach(document, steps.length, style);
        } else if (style != Style.BARE) {
            document.pushJson();
        } else {
            document.pushText();
        }
    }

    /// Of several members with the name, the first that matches counts.
    private void collectMember(JsonDocument document, byte[] name, int rest, Style style) {
        int before = document.out.height();
        for (boolean more = document.enter('}'); more; more = document.hasMore('}')) {
            document.key();
            if (document.out.height() == before
                    && Strings.equal(document.token, document.length, name)
                    && document.peek() != 'n') {
                collect(document, rest, style);
            } else {
                document.skip();
            }
        }
    }

    private void collectElement(JsonDocument document, long index, int rest, Style style) {
        long at = 0;
        for (boolean more = document.enter(']'); more; more = document.hasMore(']')) {
            if (at++ == index) {
                collect(document, rest, style);
            } else {
                document.skip();
            }
        }
    }

    private void collectEvery(JsonDocument document, int rest, Style style) {
        NestedWriter matches = document.out;
        int mark = matches.height();
        boolean twice = isWildcard(rest);
        // Spark gathers the outermost wildcard's matches as characters, and drops the brackets around a single one.
        boolean outermost = !twice && style != Style.QUOTED;
        boolean escapedBefore = document.escapesSurrogates;
        document.escapesSurrogates &= !outermost;
        collectEach(document, twice ? rest + 1 : rest, twice || style == Style.FLAT ? Style.FLAT : Style.QUOTED);
        document.escapesSurrogates = escapedBefore;
        int count = matches.height() - mark;
        if (count == 0 || (count == 1 && outermost)) {
            return;
        }
        TextBuffer array = document.context.startText(matches.second(mark) + 2L * count);
        for (int match = mark; match < matches.height(); match++) {
            array.appendByte(match == mark ? '[' : ',').append(matches.first(match), (int) matches.second(match));
        }
        matches.truncate(mark);
        matches.pushBytes(array.appendByte(']').finish(), document.context.length);
    }

    private void collectEach(JsonDocument document, int rest, Style style) {
        for (boolean more = document.enter(']'); more; more = document.hasMore(']')) {
            collect(document, rest, style);
        }
    }
}
