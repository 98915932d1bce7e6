package dev.ingot.runtime.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A path of `get_json_object`: `$`, then any of `.name`, `['name']`, `[index]` and `[*]`.
public final class JsonPath {
    private static final Pattern STEP = Pattern.compile("\\[(\\d{1,18})]|(\\[\\*])|\\.([^.\\[]+)|\\['([^']+)']");

    private sealed interface Step {}

    private record Member(String name) implements Step {}

    private record Element(long index) implements Step {}

    private record EveryElement() implements Step {}

    /// How a match is written: a lone string bare, within an array as JSON, or an array as its elements.
    private enum Style {
        BARE,
        QUOTED,
        FLAT
    }

    /// Null for a path that is not valid, and so matches nothing.
    private final @Nullable List<Step> steps;

    /// For a path that selects one part of an object or array.
    final @Nullable JsonScanner scanner;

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
                                    : new Member(step.group(step.group(3) != null ? 3 : 4)));
        }
        steps = path.startsWith("$") && end == path.length() ? found : null;
        scanner = steps == null || found.isEmpty() || found.contains(new EveryElement())
                ? null
                : new JsonScanner(
                        found.stream()
                                .map(next -> next instanceof Member(String name)
                                        ? name.getBytes(StandardCharsets.UTF_8)
                                        : null)
                                .toArray(byte[][]::new),
                        found.stream()
                                .mapToLong(next -> next instanceof Element(long index) ? index : 0)
                                .toArray());
    }

    /// What the path selects from the value that the parser is about to read, or null.
    @Nullable
    String select(JsonParser parser) throws IOException {
        List<String> matches = new ArrayList<>(1);
        if (steps != null && parser.nextToken() != null) {
            collect(parser, steps, Style.BARE, matches);
        }
        return matches.isEmpty() ? null : matches.getFirst();
    }

    /// Consumes one value, and adds the text of what the rest of the path matches in it.
    private static void collect(JsonParser parser, List<Step> path, Style style, List<String> matches)
            throws IOException {
        JsonToken token = parser.currentToken();
        if (path.isEmpty()) {
            if (token == JsonToken.START_ARRAY && style == Style.FLAT) {
                collectEach(parser, path, style, matches);
            } else if (token != JsonToken.VALUE_NULL || style != Style.BARE) {
                matches.add(style == Style.BARE ? JsonText.asString(parser) : JsonText.compact(parser));
            }
            return;
        }
        List<Step> rest = path.subList(1, path.size());
        boolean everyNext = !rest.isEmpty() && rest.getFirst() instanceof EveryElement;
        switch (path.getFirst()) {
            case Member(String name)
            when token == JsonToken.START_OBJECT -> collectMember(parser, name, rest, style, matches);
            case Element(long index)
            when token == JsonToken.START_ARRAY -> {
                for (long at = 0; parser.nextToken() != JsonToken.END_ARRAY; at++) {
                    if (at == index) {
                        collect(parser, rest, everyNext ? Style.QUOTED : style, matches);
                    } else {
                        parser.skipChildren();
                    }
                }
            }
            case EveryElement _
            when token == JsonToken.START_ARRAY -> {
                List<String> each = new ArrayList<>();
                boolean flat = everyNext || style == Style.FLAT;
                collectEach(
                        parser,
                        everyNext ? rest.subList(1, rest.size()) : rest,
                        flat ? Style.FLAT : Style.QUOTED,
                        each);
                if (!each.isEmpty()) {
                    // Spark drops the brackets around a single match of the outermost wildcard.
                    boolean alone = each.size() == 1 && !everyNext && style != Style.QUOTED;
                    matches.add(alone ? each.getFirst() : "[" + String.join(",", each) + "]");
                }
            }
            default -> parser.skipChildren();
        }
    }

    private static void collectEach(JsonParser parser, List<Step> path, Style style, List<String> matches)
            throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            collect(parser, path, style, matches);
        }
    }

    /// Of several members with the name, the first that matches counts.
    private static void collectMember(
            JsonParser parser, String name, List<Step> rest, Style style, List<String> matches) throws IOException {
        int before = matches.size();
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            if (parser.nextToken() != JsonToken.VALUE_NULL && matches.size() == before && field.equals(name)) {
                collect(parser, rest, style, matches);
            } else {
                parser.skipChildren();
            }
        }
    }
}
