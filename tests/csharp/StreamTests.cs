using System.Diagnostics;

namespace GangwayTests;

public class StreamTests
{
    // The pool and the runtime start and end a few threads as they please.
    private static readonly int ThreadSlack = 50 + (2 * Environment.ProcessorCount);

    private static int Threads
    {
        get
        {
            using var process = Process.GetCurrentProcess();
            return process.Threads.Count;
        }
    }

    [Fact]
    public async Task PendingWaitsTakeNoThreadEach()
    {
        using var stream = new CudaStream(CUStreamFlags.NonBlocking);
        using var cancel = new CancellationTokenSource();
        using var gate = new Gate(stream, Timeout.Infinite);
        var before = Threads;
        var cancelled = Enumerable.Range(0, 500).Select(_ => stream.SynchronizeAsync(cancel.Token)).ToList();
        var onThePool = Enumerable.Range(0, 1000).Select(
            _ => stream.SynchronizeAsync(CancellationToken.None).ContinueWith(
                wait => wait.IsCompletedSuccessfully && Thread.CurrentThread.IsThreadPoolThread,
                CancellationToken.None, TaskContinuationOptions.ExecuteSynchronously, TaskScheduler.Default))
            .ToList();
        await cancel.CancelAsync();
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => Task.WhenAll(cancelled));
        Assert.All(cancelled, wait => Assert.True(wait.IsCanceled));
        Assert.DoesNotContain(onThePool, wait => wait.IsCompleted);
        Assert.InRange(Threads, 0, before + ThreadSlack);
        Collect();
        gate.Open();
        Assert.DoesNotContain(false, await Task.WhenAll(onThePool));
    }

    [Fact]
    public async Task AStreamForEachRoundLeavesNothingBehind()
    {
        const int Rounds = 1000;
        using var addOne = Kernel("add_one");
        using CudaDeviceVariable<float> total = 0f;
        var before = Threads;
        for (var round = 0; round < Rounds; round++)
        {
            using var stream = new CudaStream();
            addOne.Launch(stream, total);
            await stream;
        }
        Assert.Equal(Rounds, total[0]);
        Assert.InRange(Threads, 0, before + ThreadSlack); // On the host device, a stream is a thread.
    }

    [Fact]
    public void ASpanOverPinnedMemoryIsDoneWithOnReturn()
    {
        using var stream = new CudaStream(CUStreamFlags.NonBlocking);
        using var pinned = new CudaPageLockedHostMemory<int>(1);
        using CudaDeviceVariable<int> variable = 0;
        var span = pinned.AsSpan();
        using (new Gate(stream, 300))
        {
            span[0] = 7;
            variable.CopyFrom(span, stream: stream);
            span[0] = 9;
            variable.CopyTo(span, stream: stream);
            Assert.Equal(7, span[0]);
        }
    }

    [Fact]
    public void AFlagThatAKernelPollsCanBeSetThroughTheIndexer()
    {
        using var stream = new CudaStream(CUStreamFlags.NonBlocking);
        using var wait = Kernel("wait_for");
        using var flag = new CudaPageLockedHostMemory<int>(1) { [0] = 0 };
        Assert.True(flag.HostWaits);
        flag.HostWaits = false;
        wait.Launch(stream, flag);
        Assert.Equal((0, false, false), (flag[0], flag.HostWaits, stream.Query()));
        flag[0] = 1;
        stream.Synchronize();
    }
}
