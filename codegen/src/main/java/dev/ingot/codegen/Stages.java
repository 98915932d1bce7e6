package dev.ingot.codegen;

import dev.ingot.codegen.join.JoinBuild;
import dev.ingot.codegen.join.SpilledBuild;
import dev.ingot.codegen.stage.Stage;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.physical.StageScan;
import dev.ingot.planner.plan.WorkingTable;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.TableSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/// The stages of one query that have run.
final class Stages {
    /// A subplan that several scans read.
    ///
    /// @param plan its definition as it ran
    record Shared(TableSource rows, PhysicalPlan plan, List<Integer> pipelines) {}

    private final List<Stage> finished = new ArrayList<>();
    private final Map<Integer, List<Integer>> pipelines = new HashMap<>();
    private final Map<Integer, JoinBuild> builds = new HashMap<>();
    private final Map<Integer, SpilledBuild> spilledBuilds = new HashMap<>();

    /// What each stage was made in, and the stages before it, since its strings may lie in any of that.
    private final IdentityHashMap<Object, List<Allocator>> memory = new IdentityHashMap<>();

    private final Set<Integer> joinsAboveAggregates = new HashSet<>();
    private final Map<Integer, Shared> shared = new HashMap<>();
    private final Map<Integer, Integer> joinNumbers = new HashMap<>();
    private final Map<TableSource, TableSource> levels = new HashMap<>();
    private final Set<Stage> inherited = Collections.newSetFromMap(new IdentityHashMap<>());
    private int joins;

    /// These stages as one level of a recursion sees them: it reads them without using them up, and keeps its own to
    /// itself.
    Stages forLevel(WorkingTable table, TableSource latest) {
        Stages level = new Stages();
        level.finished.addAll(finished);
        level.inherited.addAll(finished);
        level.builds.putAll(builds);
        level.joinsAboveAggregates.addAll(joinsAboveAggregates);
        level.shared.putAll(shared);
        level.joinNumbers.putAll(joinNumbers);
        level.joins = joins;
        level.levels.putAll(levels);
        level.levels.put(table, latest);
        return level;
    }

    /// The rows that a scan reads.
    TableSource source(PhysicalScan scan) {
        return levels.getOrDefault(scan.source(), scan.source());
    }

    /// Frees a stage that has been read, unless it is borrowed or later levels of a recursion read it too.
    void release(Stage stage) {
        if (!inherited.contains(stage)) {
            stage.release();
        }
    }

    /// Notes the memory in which something was made out of other stages.
    void own(Object made, Allocator scope, List<Stage> inputs) {
        List<Allocator> scopes = new ArrayList<>(List.of(scope));
        inputs.forEach(input -> scopes.addAll(disown(input)));
        memory.put(made, scopes);
    }

    /// The bytes that a stage keeps alive.
    long heldBytes(Object made) {
        return memory.getOrDefault(made, List.of()).stream()
                .mapToLong(Allocator::heldBytes)
                .sum();
    }

    /// Frees a stage with its strings, once they have been copied.
    void discard(Object made) {
        if (made instanceof Stage stage) {
            release(stage);
        }
        disown(made).forEach(Allocator::close);
    }

    /// Frees the shared subplans that `remaining` no longer reads, and that nothing can point into.
    void discardSharedUnreadBy(PhysicalPlan remaining) {
        List<Integer> held = shared.entrySet().stream()
                .filter(run -> memory.containsKey(run.getValue().rows())
                        && !HeldAddresses.mayPointElsewhere(run.getValue().plan()))
                .map(Map.Entry::getKey)
                .toList();
        if (!held.isEmpty()) {
            Set<Integer> read = new HashSet<>();
            addSharedReads(remaining, read);
            held.stream()
                    .filter(id -> !read.contains(id))
                    .forEach(
                            id -> discard(Objects.requireNonNull(shared.get(id)).rows()));
        }
    }

    private void addSharedReads(PhysicalPlan plan, Set<Integer> read) {
        plan.forEach(node -> {
            if (node instanceof SharedScan scan && read.add(scan.id()) && !hasRun(scan)) {
                addSharedReads(scan.definition(), read);
            }
        });
    }

    private List<Allocator> disown(Object made) {
        return Objects.requireNonNullElse(memory.remove(made), List.of());
    }

    /// Records a stage, and returns what stands for it in the plan from now on.
    StageScan add(Stage stage, PhysicalPlan origin, List<Attribute> output, List<Integer> madeBy) {
        finished.add(stage);
        pipelines.put(finished.size(), madeBy);
        return new StageScan(finished.size(), origin, output, stage.rows(), (double) stage.rows());
    }

    /// The numbers of the pipelines that made a stage.
    List<Integer> pipelines(StageScan scan) {
        return pipelines.getOrDefault(scan.stage(), List.of());
    }

    Stage get(StageScan scan) {
        return finished.get(scan.stage() - 1);
    }

    /// The indexed build side of a join.
    Optional<JoinBuild> build(int joinId) {
        return Optional.ofNullable(builds.get(joinId));
    }

    void addBuild(int joinId, JoinBuild build) {
        builds.put(joinId, build);
        joinNumbers.put(joinId, build.number());
    }

    /// Takes an indexed build side that belongs to someone else.
    void borrowBuild(int joinId, JoinBuild build) {
        builds.put(joinId, build);
        inherited.add(build);
    }

    /// The build side of a join that is to run by partitions.
    Optional<SpilledBuild> spilledBuild(int joinId) {
        return Optional.ofNullable(spilledBuilds.get(joinId));
    }

    void addSpilledBuild(int joinId, SpilledBuild build) {
        spilledBuilds.putIfAbsent(joinId, build);
    }

    /// What plans and pipelines call a join. One that takes over another's build side takes its number too.
    int joinNumber(int joinId) {
        return joinNumbers.computeIfAbsent(joinId, _ -> ++joins);
    }

    /// Forgets which join each build side belongs to, since a new plan numbers its joins afresh.
    void forgetJoins(PhysicalPlan plan) {
        plan.forEach(node -> {
            if (node instanceof PhysicalJoin join) {
                builds.remove(join.id());
                spilledBuilds.remove(join.id());
            }
        });
    }

    /// Whether an aggregate has been met on a join's probe side.
    boolean isAboveAggregate(int joinId) {
        return joinsAboveAggregates.contains(joinId);
    }

    void noteAggregateBelow(Collection<Integer> joinIds) {
        joinsAboveAggregates.addAll(joinIds);
    }

    boolean hasRun(SharedScan scan) {
        return shared.containsKey(scan.id());
    }

    TableSource shared(SharedScan scan) {
        return sharedRun(scan).rows();
    }

    Shared sharedRun(SharedScan scan) {
        return Objects.requireNonNull(shared.get(scan.id()));
    }

    void addShared(SharedScan scan, Shared run) {
        shared.put(scan.id(), run);
    }
}
