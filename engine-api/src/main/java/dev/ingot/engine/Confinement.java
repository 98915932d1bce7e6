package dev.ingot.engine;

import java.time.Duration;

/// What SQL may do to the settings of an engine whose file access is confined, and which is thus taken to run other
/// people's statements: nothing that reaches another session, or takes more than the host gave this one.
///
/// @param granted the session's settings as the host has left them
record Confinement(Settings granted) {
    boolean applies() {
        return granted.get(Setting.FILE_ACCESS).isConfined();
    }

    /// Whether SQL may change a setting at all.
    boolean opens(Setting<?> setting) {
        return !setting.equals(Setting.FILE_ACCESS) && !(applies() && setting.isEngineWide());
    }

    /// Refuses what `SET` may not do. The value of a closed setting is not even read, since that may look at a path.
    void check(Setting<?> setting, String text) {
        if (!opens(setting)) {
            throw EngineErrors.fixedSetting(setting.key());
        }
        if (applies() && takesMore(granted.with(setting.key(), text))) {
            throw EngineErrors.cappedSetting(setting.key(), granted.text(setting));
        }
    }

    private boolean takesMore(Settings wanted) {
        Duration allowed = granted.get(Setting.TIMEOUT);
        Duration timeout = wanted.get(Setting.TIMEOUT);
        return wanted.get(Setting.THREADS) > granted.get(Setting.THREADS)
                || (allowed.isPositive() && (timeout.isZero() || timeout.compareTo(allowed) > 0));
    }
}
