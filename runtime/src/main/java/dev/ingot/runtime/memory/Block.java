package dev.ingot.runtime.memory;

/// `capacity` bytes at `address`, which lie within what the system gave at `allocation`.
record Block(long allocation, long address, long capacity) {}
