package dev.ingot.engine.profile;

import java.util.Locale;

/// Numbers as profiles show them.
public final class Figures {
    private Figures() {}

    public static String size(long bytes) {
        return bytes < 10 << 20 ? Math.ceilDiv(bytes, 1 << 10) + " KB" : (bytes >> 20) + " MB";
    }

    static String count(double number) {
        return String.format(Locale.ROOT, number < 1e15 ? "%,.0f" : "%.1e", number);
    }

    static String time(long nanos) {
        return String.format(Locale.ROOT, nanos < 10_000_000 ? "%.2f ms" : "%,.1f ms", nanos / 1e6);
    }

    /// A length for CSS.
    static String share(long part, long whole) {
        return String.format(Locale.ROOT, "%.3f%%", Math.clamp(100.0 * part / whole, 0, 100));
    }
}
