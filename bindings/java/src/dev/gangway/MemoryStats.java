package dev.gangway;

/**
 * The counters of one kind of memory on one device.
 *
 * @param liveCount allocations that some object keeps, or that were spared
 * @param liveBytes their size, as asked for
 * @param peakBytes the highest {@code liveBytes} so far
 * @param sparedBytes the part of {@code liveBytes} that was forgotten after its raw value was read
 * @param pendingBytes closed, but queued work may still touch them
 * @param pooledBytes idle, and kept for reuse
 * @param reservedBytes all that Gangway holds from the driver, staging aside
 * @param driverAllocations how often the pool could not serve
 * @param driverFrees how often memory went back to the driver
 * @param limit the most live and pending bytes, or Long.MAX_VALUE
 * @param poolCap the most pooled bytes
 */
public record MemoryStats(
    long liveCount,
    long liveBytes,
    long peakBytes,
    long sparedBytes,
    long pendingBytes,
    long pooledBytes,
    long reservedBytes,
    long driverAllocations,
    long driverFrees,
    long limit,
    long poolCap) {}
