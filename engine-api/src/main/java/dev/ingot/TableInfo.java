package dev.ingot;

/// A table or view that a [Session] can read.
///
/// @param isView whether it is anything but a table that rows can be inserted into
/// @param isTemporary whether it belongs to the session
public record TableInfo(String name, boolean isView, boolean isTemporary) {}
