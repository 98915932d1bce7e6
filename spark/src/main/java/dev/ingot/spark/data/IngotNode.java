package dev.ingot.spark.data;

/// Marks the operators of a plan that are Ingot's.
public interface IngotNode {}
