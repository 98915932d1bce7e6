package dev.ingot.jmh.api;

import dev.ingot.jmh.report.Median;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/// One task, done in two ways that take turns.
///
/// @param operations how many operations one run of the task stands for
/// @param peerFactor what the peer's time is multiplied by, if it does only a part of the task
record Duel(String task, int operations, Way ours, String peerName, Way peer, double peerFactor) {
    Duel(String task, int operations, Way ours, String peerName, Way peer) {
        this(task, operations, ours, peerName, peer, 1);
    }

    /// Does the task once, and gives a checksum of what came of it.
    interface Way {
        long run() throws SQLException, IOException;
    }

    /// The median times of an operation, in microseconds.
    record Score(double ours, double peer, boolean agree) {}

    Score fight(int warmUp, int peerWarmUp, int runs) throws SQLException, IOException {
        for (int run = 0; run < Math.max(warmUp, peerWarmUp); run++) {
            ours.run();
            if (run < peerWarmUp) {
                peer.run();
            }
        }
        List<Long> ourTimes = new ArrayList<>();
        List<Long> peerTimes = new ArrayList<>();
        boolean agree = true;
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            long answer = ours.run();
            long between = System.nanoTime();
            agree &= answer == peer.run();
            peerTimes.add(System.nanoTime() - between);
            ourTimes.add(between - start);
        }
        return new Score(micros(ourTimes), micros(peerTimes) * peerFactor, agree);
    }

    private double micros(List<Long> nanos) {
        return Median.of(nanos) / 1000 / operations;
    }
}
