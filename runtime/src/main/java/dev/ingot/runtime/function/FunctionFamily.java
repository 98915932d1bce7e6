package dev.ingot.runtime.function;

import dev.ingot.runtime.function.collection.Access;
import dev.ingot.runtime.function.collection.ArrayEdits;
import dev.ingot.runtime.function.collection.ArrayOrders;
import dev.ingot.runtime.function.collection.ArraySearch;
import dev.ingot.runtime.function.collection.ArraySets;
import dev.ingot.runtime.function.collection.MapText;
import dev.ingot.runtime.function.collection.Maps;
import dev.ingot.runtime.function.collection.Sequences;
import dev.ingot.runtime.function.digest.Digests;
import dev.ingot.runtime.function.json.JsonConversions;
import dev.ingot.runtime.function.json.JsonQueries;
import dev.ingot.runtime.function.json.JsonSchemas;
import dev.ingot.runtime.function.logic.Failing;
import dev.ingot.runtime.function.number.Bitwise;
import dev.ingot.runtime.function.number.Buckets;
import dev.ingot.runtime.function.number.Mathematics;
import dev.ingot.runtime.function.number.Radix;
import dev.ingot.runtime.function.number.Randoms;
import dev.ingot.runtime.function.number.Round;
import dev.ingot.runtime.function.number.Signs;
import dev.ingot.runtime.function.text.BinaryText;
import dev.ingot.runtime.function.text.CaseMapping;
import dev.ingot.runtime.function.text.Charsets;
import dev.ingot.runtime.function.text.Compose;
import dev.ingot.runtime.function.text.Formatting;
import dev.ingot.runtime.function.text.Like;
import dev.ingot.runtime.function.text.NumberPicture;
import dev.ingot.runtime.function.text.Regex;
import dev.ingot.runtime.function.text.Rewriting;
import dev.ingot.runtime.function.text.Search;
import dev.ingot.runtime.function.text.Similarity;
import dev.ingot.runtime.function.text.Substrings;
import dev.ingot.runtime.function.text.Trim;
import dev.ingot.runtime.function.text.Urls;
import dev.ingot.runtime.function.time.Civil;
import dev.ingot.runtime.function.time.Dates;
import dev.ingot.runtime.function.time.Extract;
import dev.ingot.runtime.function.time.TimeConstructors;
import dev.ingot.runtime.function.time.TimeFormats;
import dev.ingot.runtime.function.time.TimeSteps;
import dev.ingot.runtime.function.time.Timestamps;
import dev.ingot.runtime.function.time.Truncation;
import dev.ingot.runtime.function.time.Zones;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The classes that declare functions. A family is read when a name is first sought in it, so those that queries use
/// most come first. All the overloads of a name are in one family.
public enum FunctionFamily {
    OPERATORS("Operators"),
    STRINGS("Strings"),
    TIME("Dates and timestamps"),
    MATHEMATICS("Mathematics"),
    COLLECTIONS("Arrays and maps"),
    BITS("Bits"),
    JSON("JSON"),
    CONDITIONS("Conditions and conversions"),
    FORMATS("Formats and encodings"),
    DIGESTS("Hashes");

    private static final Map<FunctionFamily, Map<String, List<Overload>>> READ = new ConcurrentHashMap<>();

    private final String title;

    FunctionFamily(String title) {
        this.title = title;
    }

    public List<FunctionSummary> summaries() {
        return FunctionSummary.declaredIn(title, classes());
    }

    /// The overloads by name, each list in the order of its signatures.
    Map<String, List<Overload>> functions() {
        return READ.computeIfAbsent(this, FunctionFamily::read);
    }

    private List<Class<?>> classes() {
        return switch (this) {
            case OPERATORS -> List.of(NamedOperators.class, Signs.class);
            case STRINGS ->
                List.of(
                        Like.class,
                        Regex.class,
                        Substrings.class,
                        Search.class,
                        Trim.class,
                        Compose.class,
                        CaseMapping.class,
                        Rewriting.class,
                        Similarity.class);
            case TIME ->
                List.of(
                        Civil.class,
                        Dates.class,
                        Timestamps.class,
                        Truncation.class,
                        Extract.class,
                        TimeFormats.class,
                        TimeConstructors.class,
                        TimeSteps.class,
                        Zones.class);
            case MATHEMATICS -> List.of(Round.class, Mathematics.class, Randoms.class, Buckets.class);
            case COLLECTIONS ->
                List.of(
                        Access.class,
                        ArraySearch.class,
                        ArraySets.class,
                        ArrayEdits.class,
                        ArrayOrders.class,
                        Sequences.class,
                        Maps.class,
                        MapText.class);
            case JSON -> List.of(JsonQueries.class, JsonConversions.class, JsonSchemas.class);
            case CONDITIONS -> List.of(Failing.class);
            case FORMATS ->
                List.of(
                        BinaryText.class,
                        Charsets.class,
                        Formatting.class,
                        NumberPicture.class,
                        Radix.class,
                        Urls.class);
            case DIGESTS -> List.of(Digests.class);
            case BITS -> List.of(Bitwise.class);
        };
    }

    private Map<String, List<Overload>> read() {
        Map<String, List<Overload>> functions = new HashMap<>();
        for (Class<?> owner : classes()) {
            for (Method method : owner.getDeclaredMethods()) {
                for (Overload overload : Overload.declaredBy(method)) {
                    for (String name : overload.names()) {
                        functions.computeIfAbsent(name, _ -> new ArrayList<>()).add(overload);
                    }
                }
            }
        }
        functions.values().forEach(overloads -> overloads.sort(Comparator.comparing(Overload::signature)));
        return functions;
    }
}
