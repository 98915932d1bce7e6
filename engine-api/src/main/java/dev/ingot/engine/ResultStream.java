package dev.ingot.engine;

import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.memory.MemoryBudget;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.vector.Batch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/// Carries a query's last batches to its reader, in morsel order, holding a bounded amount of them.
///
/// The *head* is the first morsel that has not been read to its end. When the buffer is full, the only writer that may
/// go on is one that could feed a reader who has nothing to read, so the reader never waits for a blocked writer.
final class ResultStream implements AutoCloseable {
    private static final int BUFFER_OVERHEAD = 256;

    private static final class Morsel {
        final Deque<ArrowRecordBatch> batches = new ArrayDeque<>(2);
        boolean ended;
    }

    private final long capacity;
    private final MemoryBudget budget;
    private final TreeMap<Integer, Morsel> morsels = new TreeMap<>();
    private int head;
    private long buffered;
    private boolean writerBlocked;

    /// Whether the reader has something to do: take a batch, or wake the writer of a new head.
    private volatile boolean news;

    private volatile @Nullable Job job;

    /// @param capacity the bytes that may wait for the reader; each writer can add one more batch
    /// @param budget of whose free part those bytes take at most a sixteenth, so that many results fit together
    ResultStream(long capacity, MemoryBudget budget) {
        this.capacity = capacity;
        this.budget = budget;
    }

    private boolean fits(long bytes) {
        return bytes < capacity && budget.hasRoomFor(16 * bytes, 1);
    }

    /// A sink whose writers copy their batches with `toArrow`, each on its own thread.
    BatchSink sink(Function<Batch, ArrowRecordBatch> toArrow) {
        return new BatchSink() {
            @Override
            public BatchSink.Writer writer() {
                return new ResultStream.Writer(toArrow);
            }

            @Override
            public boolean takesAnyEncoding() {
                return true;
            }
        };
    }

    /// The next batch that `producer` writes, or null after the last. Works on the job while there is none.
    @Nullable
    ArrowRecordBatch next(Job producer) {
        job = producer;
        while (true) {
            boolean done = producer.isDone();
            if (done) {
                producer.await();
            }
            ArrowRecordBatch batch = poll(done);
            if (takeWake(batch == null)) {
                producer.wake();
            }
            if (batch != null || done) {
                return batch;
            }
            producer.awaitUntil(() -> news);
        }
    }

    private synchronized @Nullable ArrowRecordBatch poll(boolean done) {
        news = false;
        while (!morsels.isEmpty() && (done || morsels.firstKey() == head)) {
            Morsel first = morsels.firstEntry().getValue();
            if (!first.batches.isEmpty()) {
                ArrowRecordBatch batch = first.batches.remove();
                buffered -= weight(batch);
                return batch;
            }
            if (!first.ended && !done) {
                break;
            }
            morsels.pollFirstEntry();
            head++;
        }
        return null;
    }

    /// Small batches cost more in objects than in buffers.
    private static long weight(ArrowRecordBatch batch) {
        return batch.computeBodyLength()
                + BUFFER_OVERHEAD * (1L + batch.getBuffers().size());
    }

    /// Writers are woken when there is room for a run of batches, rather than for each.
    private synchronized boolean takeWake(boolean starved) {
        boolean wake = writerBlocked && (starved || fits(2 * buffered));
        writerBlocked &= !wake;
        return wake;
    }

    private synchronized void add(int position, Morsel morsel, @Nullable ArrowRecordBatch batch) {
        if (batch == null) {
            morsel.ended = true;
        } else {
            morsel.batches.add(batch);
            buffered += weight(batch);
        }
        if (position == head && !news) {
            news = true;
            Job waiting = job;
            if (waiting != null) {
                waiting.signal();
            }
        }
    }

    private synchronized Morsel open(int position) {
        return morsels.computeIfAbsent(position, _ -> new Morsel());
    }

    private synchronized boolean mayWrite(int position, boolean inMorsel) {
        if (fits(buffered)) {
            return true;
        }
        Morsel first = morsels.get(head);
        boolean readerStarves = first == null || first.batches.isEmpty();
        boolean mayFeedHead = inMorsel ? position == head : position < head;
        boolean allowed = readerStarves && mayFeedHead;
        writerBlocked |= !allowed;
        return allowed;
    }

    /// Frees the batches that were not read. The job must have stopped.
    @Override
    public synchronized void close() {
        morsels.values().forEach(morsel -> morsel.batches.forEach(ArrowRecordBatch::close));
        morsels.clear();
    }

    private final class Writer implements BatchSink.Writer {
        private final Function<Batch, ArrowRecordBatch> toArrow;
        private int position = -1;
        private @Nullable Morsel morsel;

        Writer(Function<Batch, ArrowRecordBatch> toArrow) {
            this.toArrow = toArrow;
        }

        @Override
        public void beginMorsel(int next) {
            position = next;
            morsel = open(next);
        }

        @Override
        public void accept(Batch batch) {
            add(position, Objects.requireNonNull(morsel), toArrow.apply(batch));
        }

        @Override
        public void endMorsel() {
            if (morsel != null) {
                add(position, morsel, null);
                morsel = null;
            }
        }

        @Override
        public Progress demand() {
            return mayWrite(position, morsel != null) ? Progress.MORE : Progress.BLOCKED;
        }

        @Override
        public void finish() {
            endMorsel();
        }
    }
}
