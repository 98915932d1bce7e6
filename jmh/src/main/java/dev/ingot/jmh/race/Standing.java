package dev.ingot.jmh.race;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The median times of one query. A peer that was stopped has an infinite one.
public record Standing(int query, String name, double ingotMillis, List<Double> peerMillis, double bestPeerMillis) {
    Standing(int query, String name, double ingotMillis, List<Double> peerMillis) {
        this(
                query,
                name,
                ingotMillis,
                peerMillis,
                peerMillis.stream().reduce(Math::min).orElse(Double.NaN));
    }

    /// The best peer's time over Ingot's, so above 1 Ingot is faster. NaN without peers.
    public double ratio() {
        return bestPeerMillis / ingotMillis;
    }

    /// The standings, and after them one of their geometric means, whose ratio is also the mean of the ratios.
    public static List<Standing> withMean(List<Standing> standings) {
        if (standings.isEmpty()) {
            return standings;
        }
        List<Double> peerMeans = IntStream.range(
                        0, standings.getFirst().peerMillis.size())
                .mapToObj(peer -> mean(standings, standing -> standing.peerMillis.get(peer)))
                .toList();
        Standing means = new Standing(
                0,
                "Mean",
                mean(standings, Standing::ingotMillis),
                peerMeans,
                mean(standings, Standing::bestPeerMillis));
        return Stream.concat(standings.stream(), Stream.of(means)).toList();
    }

    static double mean(List<Standing> standings, ToDoubleFunction<Standing> figure) {
        return Math.exp(
                standings.stream().mapToDouble(figure).map(Math::log).average().orElseThrow());
    }
}
