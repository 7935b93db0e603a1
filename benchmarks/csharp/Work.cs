using System.Diagnostics;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Benchmarks;

/// <summary>One thing to measure, such as "array:512x512x512". run.py describes the protocol.</summary>
internal sealed class Work(string name, string who)
{
    public string Kind { get; } = name.Split(':')[0];

    public int[] Numbers { get; } =
        name.Split(':') is [_, var numbers] ? [.. numbers.Split('x').Select(int.Parse)] : [];

    public Work By(string other) => new(name, other);

    public static float[] RandomFloats(int count)
    {
        var values = new float[count];
        new Random().NextBytes(MemoryMarshal.AsBytes(values.AsSpan()));
        return values;
    }

    public void Verify(bool correct)
    {
        if (!correct)
        {
            throw new InvalidDataException($"{who} gave a wrong result for {name}.");
        }
    }

    public void VerifySame(ReadOnlySpan<float> expected, ReadOnlySpan<float> actual) =>
        Verify(MemoryMarshal.AsBytes(expected).SequenceEqual(MemoryMarshal.AsBytes(actual)));

    /// <summary>A library whose uploads return before the device has the data passes a wait.</summary>
    public void RoundTrip(int count, Action<float[]> up, Action<float[]> down, Action? afterUpload)
    {
        var (source, result) = (RandomFloats(count), new float[count]);
        Measure("up", (() => up(source)) + afterUpload, hot: count == 1);
        Measure("down", () => down(result), hot: count == 1);
        VerifySame(source, result);
    }

    /// <summary>Times batches of calls, with an untimed wait after each.</summary>
    public void MeasureCalls(string part, int repeats, Action call, Action wait) => Measure(
        part,
        () =>
        {
            for (var i = 0; i < repeats; i++)
            {
                call();
            }
        },
        hot: true,
        repeats,
        wait);

    /// <summary>A hot run warms up until the JIT has optimised it. Only runs are timed.</summary>
    public void Measure(string part, Action run, bool hot = false, int repeats = 1, Action? between = null)
    {
        SampleFor(hot ? 0.4 : 0.02, 1, int.MaxValue);
        Report(part, SampleFor(0.06, 5, 1000));

        List<double> SampleFor(double seconds, int fewest, int most)
        {
            List<double> samples = [];
            var clock = Stopwatch.StartNew();
            while (samples.Count < fewest || (clock.Elapsed.TotalSeconds < seconds && samples.Count < most))
            {
                var start = Stopwatch.GetTimestamp();
                run();
                samples.Add((double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency / repeats);
                between?.Invoke();
            }
            return samples;
        }
    }

    public void Report(string part, IEnumerable<double> samples)
    {
        var texts = samples.Select(value => value.ToString("G5", CultureInfo.InvariantCulture));
        Console.WriteLine(string.Join('\t', [name, part, who, .. texts]));
    }
}
