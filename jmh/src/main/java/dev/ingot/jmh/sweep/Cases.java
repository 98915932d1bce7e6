package dev.ingot.jmh.sweep;

import dev.ingot.cli.workload.Resources;
import dev.ingot.planner.analyzer.FunctionCatalog;
import dev.ingot.runtime.function.FunctionSummary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// Every case of the sweep. `cases.txt` spells out the operators, and the functions that need particular operands or
/// that DuckDB writes differently. Every other function of the catalog is called as its signatures say.
///
/// @param unswept the functions that have neither a line nor a signature that can be called blindly
record Cases(List<Case> all, List<String> unswept) {
    private static final String ABSENT = "-";
    private static final String INCOMPARABLE = "?";

    /// An expression, or for an operator a query, with what `cases.txt` says of DuckDB's.
    private record Line(Part part, List<Sample> samples, String ingot, String duckDb) {
        /// Whether the function is the first that the line calls.
        boolean sweeps(String function) {
            String call = ingot.replaceFirst("^SELECT ", "");
            return call.startsWith(function + "(") || call.startsWith("x " + function + " ");
        }

        List<Case> cases() {
            boolean comparable = !duckDb.startsWith(INCOMPARABLE);
            String written = duckDb.substring(comparable ? 0 : 1).strip();
            Optional<String> theirs =
                    Optional.of(written.isEmpty() ? ingot : written).filter(text -> !text.equals(ABSENT));
            List<Case> cases = new ArrayList<>();
            for (Sample sample : samples) {
                for (Part.Frame frame : part.frames) {
                    cases.add(new Case(
                            part,
                            sample,
                            ingot + frame.suffix(),
                            frame.query().formatted(ingot),
                            theirs.map(text -> frame.query().formatted(text)),
                            comparable));
                }
            }
            return cases;
        }
    }

    /// @param duckDbFunctions the names that DuckDB knows
    static Cases of(Set<String> duckDbFunctions) {
        List<Line> written = read();
        List<Line> lines = new ArrayList<>(written);
        List<String> unswept = new ArrayList<>();
        for (List<FunctionSummary> aliases : byMeaning()) {
            if (aliases.stream().anyMatch(alias -> written.stream().anyMatch(line -> line.sweeps(alias.name())))) {
                continue;
            }
            Optional<FunctionSummary> shared = aliases.stream()
                    .filter(alias -> duckDbFunctions.contains(alias.name()))
                    .findFirst();
            FunctionSummary function = shared.orElse(aliases.getFirst());
            List<Line> derived = function.signatures().stream()
                    .flatMap(signature -> derive(function, signature, shared.isPresent() ? "" : ABSENT).stream())
                    .toList();
            lines.addAll(derived);
            if (derived.isEmpty()) {
                unswept.add(function.name());
            }
        }
        return new Cases(lines.stream().flatMap(line -> line.cases().stream()).toList(), unswept);
    }

    private static Collection<List<FunctionSummary>> byMeaning() {
        return FunctionCatalog.all().stream()
                .collect(Collectors.groupingBy(
                        function -> List.of(function.category(), function.signatures(), function.description()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    /// Passes `x` first, then `n` for each INT and `y` for each operand of the first one's type. Optional operands are
    /// left out.
    private static Optional<Line> derive(FunctionSummary function, String signature, String duckDb) {
        Part part = Map.of("Aggregates", Part.AGGREGATES, "Window functions", Part.WINDOWS)
                .getOrDefault(function.category(), Part.SCALARS);
        List<String> types = Arrays.stream(signature
                        .substring(1)
                        .replaceFirst("( ?\\[.*|\\) .*)", "")
                        .split(", ", -1))
                .filter(operand -> !operand.isEmpty() && !operand.contains(" = ") && !operand.equals("..."))
                .toList();
        List<String> operands = new ArrayList<>();
        for (String type : types) {
            if (!operands.isEmpty() && !type.equals("INT") && !type.equals(types.getFirst())) {
                return Optional.empty();
            }
            operands.add(operands.isEmpty() ? "x" : type.equals(types.getFirst()) ? "y" : "n");
        }
        List<Sample> samples = types.isEmpty() ? List.of(Sample.BIGINT) : Sample.named(types.getFirst());
        String call = function.name() + "(" + String.join(", ", operands) + (part == Part.WINDOWS ? ") OVER w" : ")");
        // A function without a result can only fail.
        return samples.isEmpty() || signature.endsWith("VOID")
                ? Optional.empty()
                : Optional.of(new Line(part, samples, call, duckDb));
    }

    private static List<Line> read() {
        List<Line> lines = new ArrayList<>();
        Part part = Part.OPERATORS;
        for (String line :
                Resources.text("/dev/ingot/jmh/sweep/cases.txt").lines().toList()) {
            if (line.startsWith("[")) {
                part = Part.valueOf(line.substring(1, line.length() - 1).toUpperCase(Locale.ROOT));
            } else if (!line.isBlank() && !line.startsWith("#")) {
                String[] fields = line.split(" *; *", -1);
                lines.add(new Line(part, samples(fields[0]), fields[1], fields.length > 2 ? fields[2] : ""));
            }
        }
        return lines;
    }

    private static List<Sample> samples(String names) {
        List<Sample> samples = new ArrayList<>();
        for (String name : names.split(" ", -1)) {
            if (!samples.addAll(Sample.named(name))) {
                throw new IllegalStateException("cases.txt names the unknown type " + name);
            }
        }
        return samples;
    }
}
