package dev.ingot.jmh.api;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;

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
        long[] ourTimes = new long[runs];
        long[] peerTimes = new long[runs];
        boolean agree = true;
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            long answer = ours.run();
            long between = System.nanoTime();
            agree &= answer == peer.run();
            peerTimes[run] = System.nanoTime() - between;
            ourTimes[run] = between - start;
        }
        return new Score(median(ourTimes), median(peerTimes) * peerFactor, agree);
    }

    private double median(long[] nanos) {
        Arrays.sort(nanos);
        return (double) nanos[nanos.length / 2] / 1000 / operations;
    }
}
