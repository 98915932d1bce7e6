package dev.ingot.jmh.tpch;

import dev.ingot.cli.tpch.TpchQueries;
import io.trino.tpch.Distribution;
import io.trino.tpch.Distributions;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Draws TPC-H's substitution parameters (clause 2.4), and puts them in place of those in Spark's text.
final class Parameters {
    private static final Distributions VALUES = Distributions.getDefaultDistributions();

    private final Random random;
    private final double scale;

    Parameters(long seed, double scale) {
        this.random = new Random(seed);
        this.scale = scale;
    }

    String text(int query) {
        String text = TpchQueries.text(query);
        Map<String, String> values = draw(query);
        for (String original : values.keySet()) {
            if (!text.contains(original)) {
                throw new IllegalStateException("query " + query + " has no parameter " + original);
            }
        }
        // In one pass, so that a new value is never taken for another parameter.
        return Pattern.compile(values.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|")))
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(values.get(found.group())));
    }

    private Map<String, String> draw(int query) {
        return switch (query) {
            case 1 -> Map.of("'90'", "'" + between(60, 120) + "'");
            case 2 ->
                Map.of("= 15", "= " + between(1, 50), "BRASS", typeWords().get(2), "EUROPE", one(VALUES.getRegions()));
            case 3 ->
                Map.of(
                        "BUILDING",
                        one(VALUES.getMarketSegments()),
                        "1995-03-15",
                        LocalDate.of(1995, 3, between(1, 31)).toString());
            case 4 -> Map.of("1993-07-01", month(0, 57));
            case 5 -> Map.of("ASIA", one(VALUES.getRegions()), "1994-01-01", year());
            case 6 -> Map.of("1994-01-01", year(), ".06", ".0" + between(2, 9), "< 24", "< " + between(24, 25));
            case 7 -> two("FRANCE", "GERMANY", VALUES.getNations());
            case 8 -> {
                // A nation's weight is the key of its region.
                int nation = random.nextInt(VALUES.getNations().size());
                yield Map.of(
                        "BRAZIL", VALUES.getNations().getValue(nation),
                        "AMERICA",
                                VALUES.getRegions().getValue(VALUES.getNations().getWeight(nation)),
                        "ECONOMY ANODIZED STEEL", one(VALUES.getPartTypes()));
            }
            case 9 -> Map.of("green", one(VALUES.getPartColors()));
            case 10 -> Map.of("1993-10-01", month(1, 24));
            case 11 ->
                Map.of(
                        "GERMANY",
                        one(VALUES.getNations()),
                        "0.0001000000",
                        String.format(Locale.ROOT, "%.10f", 0.0001 / scale));
            case 12 -> {
                List<String> modes = shuffled(VALUES.getShipModes().getValues());
                yield Map.of(
                        "'MAIL'", "'" + modes.get(0) + "'", "'SHIP'", "'" + modes.get(1) + "'", "1994-01-01", year());
            }
            case 13 ->
                Map.of(
                        "special", one(List.of("special", "pending", "unusual", "express")),
                        "requests", one(List.of("packages", "requests", "accounts", "deposits")));
            case 14 -> Map.of("1995-09-01", month(0, 59));
            case 15 -> Map.of("1996-01-01", month(0, 57));
            case 16 ->
                Map.of(
                        "Brand#45", brand(),
                        "MEDIUM POLISHED", String.join(" ", typeWords().subList(0, 2)),
                        "49, 14, 23, 45, 19, 3, 36, 9", distinct(8, 1, 50, ", "));
            case 17 -> Map.of("Brand#23", brand(), "MED BOX", one(VALUES.getPartContainers()));
            case 18 -> Map.of("> 300", "> " + between(312, 315));
            case 19 ->
                Map.ofEntries(
                        Map.entry("Brand#12", brand()),
                        Map.entry("Brand#23", brand()),
                        Map.entry("Brand#34", brand()),
                        Map.entry(quantities(1), quantities(between(1, 10))),
                        Map.entry(quantities(10), quantities(between(10, 20))),
                        Map.entry(quantities(20), quantities(between(20, 30))));
            case 20 ->
                Map.of("forest", one(VALUES.getPartColors()), "1994-01-01", year(), "CANADA", one(VALUES.getNations()));
            case 21 -> Map.of("SAUDI ARABIA", one(VALUES.getNations()));
            case 22 -> Map.of("13', '31', '23', '29', '30', '18', '17", distinct(7, 10, 34, "', '"));
            default -> throw new IllegalArgumentException("TPC-H has no query " + query);
        };
    }

    private int between(int least, int greatest) {
        return random.nextInt(least, greatest + 1);
    }

    /// The first day of a month, counted from January 1993.
    private String month(int first, int last) {
        return LocalDate.of(1993, 1, 1).plusMonths(between(first, last)).toString();
    }

    private String year() {
        return between(1993, 1997) + "-01-01";
    }

    private String brand() {
        return "Brand#" + between(1, 5) + between(1, 5);
    }

    private List<String> typeWords() {
        return List.of(one(VALUES.getPartTypes()).split(" ", -1));
    }

    private static String quantities(int least) {
        return "l_quantity >= " + least + " and l_quantity <= " + least + " + 10";
    }

    private String distinct(int count, int least, int greatest, String separator) {
        List<String> numbers = IntStream.rangeClosed(least, greatest)
                .mapToObj(Integer::toString)
                .toList();
        return String.join(separator, shuffled(numbers).subList(0, count));
    }

    private Map<String, String> two(String first, String second, Distribution values) {
        List<String> drawn = shuffled(values.getValues());
        return Map.of(first, drawn.get(0), second, drawn.get(1));
    }

    private String one(Distribution values) {
        return one(values.getValues());
    }

    private String one(List<String> values) {
        return values.get(random.nextInt(values.size()));
    }

    private List<String> shuffled(List<String> values) {
        List<String> copy = new ArrayList<>(values);
        Collections.shuffle(copy, random);
        return copy;
    }
}
