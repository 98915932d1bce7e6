package dev.ingot.runtime.kernel;

/// One thread's room for what a kernel passes between its loops.
public final class KernelScratch {}
