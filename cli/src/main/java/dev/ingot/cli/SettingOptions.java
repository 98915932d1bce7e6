package dev.ingot.cli;

import dev.ingot.Engine;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/// The option by which every command takes settings.
public final class SettingOptions {
    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Change a setting, such as threads=2. Repeatable.")
    Map<String, String> settings = new LinkedHashMap<>();

    public Engine openEngine() {
        Engine.Builder builder = Engine.builder();
        settings.forEach(builder::set);
        return builder.open();
    }
}
