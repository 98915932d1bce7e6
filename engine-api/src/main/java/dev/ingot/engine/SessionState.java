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
    private Confinement confinement;
    private volatile Extensions extensions = Extensions.NONE;

    SessionState(EngineState engine, Settings settings) {
        this.engine = engine;
        this.settings = settings;
        confinement = new Confinement(settings);
    }

    public EngineState engine() {
        return engine;
    }

    public Run begin() {
        Run run = runs.add(new Run(this, settings, extensions, new Cancellation()));
        run.startClock();
        return run;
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

    /// Changes a setting for the host.
    public synchronized void set(String key, String text) {
        Settings granted = confinement.granted().with(key, text);
        if (!granted.get(Setting.FILE_ACCESS).equals(settings.get(Setting.FILE_ACCESS))) {
            throw EngineErrors.fixedSetting(Setting.FILE_ACCESS.key());
        }
        confinement = new Confinement(granted);
        apply(key, text);
    }

    /// Changes a setting for a statement.
    synchronized void request(String key, String text) {
        confinement.check(Setting.named(key), text);
        apply(key, text);
    }

    private void apply(String key, String text) {
        settings = settings.with(key, text);
        if (Setting.named(key).isEngineWide()) {
            engine.set(key, text);
        }
    }

    /// Goes back to the value that the engine was built with or, under confinement, that the host last gave.
    synchronized void reset(Setting<?> setting) {
        request(
                setting.key(),
                (confinement.applies() ? confinement.granted() : engine.initialSettings()).text(setting));
    }

    synchronized void resetAll() {
        Setting.ALL.stream().filter(confinement::opens).forEach(this::reset);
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
