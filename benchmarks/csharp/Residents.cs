using Hybridizer.Runtime.CUDAImports;

namespace Benchmarks;

internal static class Residents
{
    private const int Threads = 16;

    public static void Refresh(Work work, int count)
    {
        var source = Work.RandomFloats(count);
        using var resident = new FloatResidentArray(count);
        resident.CopyFrom(source);
        work.Measure("up", () =>
        {
            resident.Status = ResidentArrayStatus.DeviceNeedsRefresh;
            resident.RefreshDevice();
        });

        void Scatter()
        {
            for (var write = 0; write < 100; write++)
            {
                var index = Random.Shared.Next(count);
                resident[index] = source[index] = Random.Shared.NextSingle();
            }
        }
        Scatter();
        work.Measure("scattered", resident.RefreshDevice, between: Scatter);
        resident.RefreshDevice();

        resident.Fill(0);
        work.Measure("down", () =>
        {
            resident.Status = ResidentArrayStatus.HostNeedsRefresh;
            resident.RefreshHost();
        });
        work.VerifySame(source, resident.AsReadOnlySpan());
    }

    public static void Index(Work work, int count)
    {
        var plain = new float[count];
        using var resident = new FloatResidentArray(count);
        var (seed, share) = (Random.Shared.Next(count), count / Threads);
        var (expected, actual) = (0f, 0f);

        void SumPlain() => expected = Sum(plain, count);
        void Compare(string part, Action onPlain, Action onResident)
        {
            seed++;
            work.By("float[]").Measure(part, onPlain, hot: true, count);
            work.Measure(part, onResident, hot: true, count);
            work.VerifySame(plain, resident.ToArray());
            work.Verify(expected == actual);
        }
        Compare("write", () => Write(plain, 0, count, seed), () => Write(resident, 0, count, seed));
        Compare("read", SumPlain, () => actual = Sum(resident, count));
        Compare(
            "write from 16 threads",
            () => OnThreads(thread => Write(plain, thread * share, (thread + 1) * share, seed)),
            () => OnThreads(thread => Write(resident, thread * share, (thread + 1) * share, seed)));
        Compare("scoped write", () => Write(plain, 0, count, seed), () =>
        {
            using var edit = resident.Edit();
            Write(edit.Span, seed);
        });
        Compare("Span read", SumPlain, () => actual = Sum(resident.AsReadOnlySpan()));
        Compare("Span write", () => Write(plain, 0, count, seed), () => Write(resident.AsSpan(), seed));
    }

    private static void OnThreads(Action<int> body) => Parallel.For(0, Threads, body);

    private static void Write(float[] values, int first, int end, int seed)
    {
        for (var i = first; i < end; i++)
        {
            values[i] = i ^ seed;
        }
    }

    private static void Write(FloatResidentArray values, int first, int end, int seed)
    {
        for (var i = first; i < end; i++)
        {
            values[i] = i ^ seed;
        }
    }

    private static void Write(Span<float> values, int seed)
    {
        for (var i = 0; i < values.Length; i++)
        {
            values[i] = i ^ seed;
        }
    }

    private static float Sum(float[] values, int count)
    {
        var sum = 0f;
        for (var i = 0; i < count; i++)
        {
            sum += values[i];
        }
        return sum;
    }

    private static float Sum(FloatResidentArray values, int count)
    {
        var sum = 0f;
        for (var i = 0; i < count; i++)
        {
            sum += values[i];
        }
        return sum;
    }

    private static float Sum(ReadOnlySpan<float> values)
    {
        var sum = 0f;
        foreach (var value in values)
        {
            sum += value;
        }
        return sum;
    }
}
