import java.util.Arrays;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

/** Measures the costs that the virtual clock's "jvm" set charges, as overheads_bench.cpp does ours. */
public class Overheads {
    interface Trial { double nanoseconds() throws Exception; }

    static volatile long stamp;

    static final class Fib extends RecursiveTask<Long> {
        final int n;
        Fib(int n) { this.n = n; }
        protected Long compute() {
            if (n < 2) return (long) n;
            ForkJoinTask<Long> forked = new Fib(n - 1).fork();
            return new Fib(n - 2).compute() + forked.join();
        }
    }

    static double fork(ForkJoinPool single) {
        long start = System.nanoTime();
        single.invoke(new Fib(28));
        return (System.nanoTime() - start) / 514_228.0;
    }

    /** From a fork until a worker that is already awake has stolen it: the quickest tenth of many. */
    static double steal(ForkJoinPool pair) throws Exception {
        return pair.submit(() -> {
            long[] times = new long[500];
            for (int i = 0; i < times.length; i++) {
                stamp = 0;
                long start = System.nanoTime();
                ForkJoinTask<?> task = ForkJoinTask.adapt(() -> { stamp = System.nanoTime(); }).fork();
                while (stamp == 0 && System.nanoTime() - start < 1_000_000) Thread.onSpinWait();
                task.join();
                times[i] = stamp - start;
            }
            Arrays.sort(times);
            return times[times.length / 10];
        }).get();
    }

    static double wakeUp() throws Exception {
        stamp = 0;
        long[] woke = new long[1];
        Thread sleeper = new Thread(() -> {
            while (stamp == 0) LockSupport.park();
            woke[0] = System.nanoTime();
        });
        sleeper.start();
        Thread.sleep(1);
        stamp = System.nanoTime();
        LockSupport.unpark(sleeper);
        sleeper.join();
        return woke[0] - stamp;
    }

    /** Twice as many yielding threads as cores, so that every yield is a switch. */
    static double contextSwitch() throws Exception {
        int yields = 5000;
        Thread[] threads = new Thread[2 * Runtime.getRuntime().availableProcessors()];
        Arrays.setAll(threads, i -> new Thread(() -> { for (int k = 0; k < yields; k++) Thread.yield(); }));
        long start = System.nanoTime();
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        return (System.nanoTime() - start) / (2.0 * yields);
    }

    static double threadStart() throws Exception {
        long start = System.nanoTime();
        Thread thread = new Thread(() -> stamp = System.nanoTime());
        thread.start();
        thread.join();
        return stamp - start;
    }

    /** A task takes two turns at the queue: in and out. */
    static double queueLock(ExecutorService pool) throws Exception {
        int tasks = 200_000;
        long start = System.nanoTime();
        for (int i = 0; i < tasks; i++) pool.execute(() -> {});
        pool.submit(() -> {}).get();
        return (System.nanoTime() - start) / (2.0 * tasks);
    }

    /** Prints the median of the second half of the trials; the first warms the compiler up. */
    static void report(String name, int trials, Trial trial) throws Exception {
        double[] times = new double[trials];
        for (int i = 0; i < 2 * trials; i++) times[i % trials] = trial.nanoseconds();
        Arrays.sort(times);
        System.out.printf("%-16s%10.0f ns%n", name, times[trials / 2]);
    }

    public static void main(String[] args) throws Exception {
        ForkJoinPool single = new ForkJoinPool(1), pair = new ForkJoinPool(2);
        ExecutorService fixed = Executors.newFixedThreadPool(2);
        report("fork", 21, () -> fork(single));
        report("steal", 41, () -> steal(pair));
        report("wake_up", 301, Overheads::wakeUp);
        report("context_switch", 11, Overheads::contextSwitch);
        report("thread_start", 301, Overheads::threadStart);
        report("queue_lock", 11, () -> queueLock(fixed));
        fixed.shutdown();
    }
}
