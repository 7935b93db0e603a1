#if !NET
namespace Gangway;

/// <summary>Members of collections and tasks.</summary>
internal static class CollectionPolyfills
{
    public static TValue? GetValueOrDefault<TKey, TValue>(this Dictionary<TKey, TValue> values, TKey key) =>
        values.TryGetValue(key, out var value) ? value : default;

    public static T? MaxBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> key) =>
        source.OrderByDescending(key).FirstOrDefault();

    public static IEnumerable<(TFirst First, TSecond Second)> Zip<TFirst, TSecond>(
        this IEnumerable<TFirst> first, IEnumerable<TSecond> second) => first.Zip(second, (a, b) => (a, b));

    public static Task WaitAsync(this Task task, CancellationToken cancellationToken) => task.IsCompleted
        ? task
        : task.ContinueWith(done => done, cancellationToken, default, TaskScheduler.Default).Unwrap();
}
#endif
