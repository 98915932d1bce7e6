package dev.ingot.jmh.spark;

import static dev.ingot.jmh.spark.SparkHome.LOOPBACK;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/// A standalone cluster on loopback: a master, and a worker that starts the executors and replaces those that die.
final class SparkCluster implements AutoCloseable {
    static final int EXECUTORS = 2;

    private final String url;
    private final Process master;
    private final Process worker;

    SparkCluster(SparkHome home, int cores, int megabytes) throws IOException {
        int port = freePort();
        url = "spark://" + LOOPBACK + ":" + port;
        // The web pages of these two cannot be turned off.
        master = home.start(
                "master.Master",
                List.of("--host", LOOPBACK, "--port", Integer.toString(port), "--webui-port", "0"),
                Redirect.DISCARD);
        try {
            awaitMaster(port);
            worker = home.start(
                    "worker.Worker",
                    List.of("--host", LOOPBACK, "--webui-port", "0", "-c", "" + cores, "-m", megabytes + "m", url),
                    Redirect.DISCARD);
        } catch (IOException | RuntimeException failure) {
            SparkHome.stop(master);
            throw failure;
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.ofLiteral(LOOPBACK))) {
            return socket.getLocalPort();
        }
    }

    /// A worker or a driver that comes too early waits many seconds before it tries again.
    private void awaitMaster(int port) throws IOException {
        while (true) {
            try {
                new Socket(InetAddress.ofLiteral(LOOPBACK), port).close();
                return;
            } catch (ConnectException notYet) {
                if (!master.isAlive()) {
                    throw new IOException("the master did not start; see its messages above", notYet);
                }
                LockSupport.parkNanos(100_000_000);
            }
        }
    }

    String url() {
        return url;
    }

    /// Kills one of the worker's processes without warning, and returns its id.
    long kill(String executor) {
        ProcessHandle process = worker.children()
                .filter(child -> Collections.indexOfSubList(
                                List.of(child.info().arguments().orElse(new String[0])),
                                List.of("--executor-id", executor))
                        >= 0)
                .findAny()
                .orElseThrow(() -> new IllegalStateException("the worker has no executor " + executor));
        process.destroyForcibly();
        return process.pid();
    }

    @Override
    public void close() {
        SparkHome.stop(worker);
        SparkHome.stop(master);
    }
}
