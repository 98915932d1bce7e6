package dev.ingot.planner.rule;

/// One entry of a trace: what a rule found and what it left, as printed plans or expressions.
public record RuleChange(String batch, String rule, String before, String after) {}
