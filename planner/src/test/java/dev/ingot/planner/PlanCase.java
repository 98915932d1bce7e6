package dev.ingot.planner;

import dev.ingot.planner.tree.Lists;
import java.util.Arrays;
import java.util.List;

/// One case of a plan test file: comments, a header, SQL, `----` and the expected plan.
///
/// The header is a mode and then options, whose values have commas between them. `fires` and `declines` name rules
/// that must and must not change the plan, and `disable` names rules to turn off.
record PlanCase(List<String> comments, String header, String sql, String expected) {
    private static final String SEPARATOR = "----";

    static PlanCase parse(String text) {
        List<String> lines = text.lines().toList();
        int header =
                (int) lines.stream().takeWhile(line -> line.startsWith("#")).count();
        int separator = lines.contains(SEPARATOR) ? lines.indexOf(SEPARATOR) : lines.size();
        return new PlanCase(
                lines.subList(0, header),
                lines.get(header),
                String.join("\n", lines.subList(header + 1, separator)),
                String.join("\n", lines.subList(Math.min(separator + 1, lines.size()), lines.size())));
    }

    String mode() {
        return header.split(" ", -1)[0];
    }

    List<String> option(String name) {
        return Arrays.stream(header.split(" "))
                .filter(word -> word.startsWith(name + "="))
                .flatMap(word -> Arrays.stream(word.substring(name.length() + 1).split(",")))
                .toList();
    }

    String textExpecting(String plan) {
        return String.join("\n", Lists.concat(comments, List.of(header, sql, SEPARATOR, plan)));
    }
}
