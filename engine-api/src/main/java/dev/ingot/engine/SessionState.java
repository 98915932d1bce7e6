package dev.ingot.engine;

import dev.ingot.planner.catalog.Routine;
import dev.ingot.planner.rule.Rewrite;
import dev.ingot.runtime.exec.Cancellation;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/// A session's settings, temporary views and running statements. Thread-safe.
public final class SessionState implements AutoCloseable {
    private final EngineState engine;
    private final Namespace temporaryViews = new Namespace();
    private final Children<Run> runs = new Children<>("the session");
    private volatile Settings settings;
    private volatile Extensions extensions = Extensions.NONE;

    SessionState(EngineState engine, Settings settings) {
        this.engine = engine;
        this.settings = settings;
    }

    public EngineState engine() {
        return engine;
    }

    public Run begin() {
        return runs.add(new Run(this, settings, extensions, new Cancellation()));
    }

    /// Does work in a run that ends with it.
    public <T> T perform(Function<Run, T> work) {
        try (Run run = begin()) {
            return run.work(() -> work.apply(run));
        }
    }

    public synchronized void define(String name, Routine routine) {
        extensions = extensions.with(name, routine);
    }

    public synchronized void addRule(Rewrite rule) {
        extensions = extensions.with(rule);
    }

    void forget(Run run) {
        runs.remove(run);
    }

    public synchronized void set(String key, String text) {
        settings = settings.with(key, text);
        if (Setting.named(key).isEngineWide()) {
            engine.set(key, text);
        }
    }

    /// Goes back to the value that the engine was built with.
    void reset(Setting<?> setting) {
        set(setting.key(), engine.initialSettings().text(setting));
    }

    String show(Setting<?> setting) {
        return (setting.isEngineWide() ? engine.settings() : settings).text(setting);
    }

    public void register(String name, List<VectorSchemaRoot> batches, DictionaryProvider dictionaries) {
        perform(run -> new CatalogCommands(run).register(name, batches, dictionaries));
    }

    public ZoneId timeZone() {
        return settings.get(Setting.TIME_ZONE);
    }

    public boolean isCaseSensitive() {
        return settings.get(Setting.CASE_SENSITIVE);
    }

    Namespace temporaryViews() {
        return temporaryViews;
    }

    boolean isTemporary(String name) {
        return temporaryViews.peek(name) != null;
    }

    /// Where a name is looked up: a temporary view hides a table.
    Namespace namespaceOf(String name) {
        return isTemporary(name) ? temporaryViews : engine.relations();
    }

    @Override
    public void close() {
        List<Run> open = runs.closeToNewOnes();
        open.forEach(Run::cancel);
        open.forEach(Run::abandon);
        temporaryViews.close();
        engine.forget(this);
    }
}
