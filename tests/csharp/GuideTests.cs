using System.Reflection;
using System.Text.RegularExpressions;

namespace GangwayTests;

/// <summary>Holds the mirrored types and docs/managedcuda.md against ManagedCuda's own assembly.</summary>
[Trait("Needs", "toolchain")]
public class GuideTests
{
    private const BindingFlags Public =
        BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.FlattenHierarchy;

    private static IEnumerable<(Type Theirs, Type Ours)> Mirrored =>
        from theirs in Assembly.LoadFrom(
            Path.Combine(Given("UPSTREAM_CLIENT"), "../ManagedCuda.dll")).ExportedTypes
        let ours = typeof(Library).Assembly.GetType(theirs.FullName!)
        where ours is not null
        select (theirs, ours);

    [Fact]
    public void TheGuideNamesEveryMissingMember()
    {
        // A row's second cell names types and its third their members. A * stands for any text.
        var rows = File.ReadLines(Given("GUIDE")).SkipWhile(line => line != "## What is not there")
            .Select(line => line.Split('|')).Where(cells => cells.Length == 5).ToList();
        var missing = (
            from pair in Mirrored
            from member in pair.Theirs.GetMembers(Public)
            where member is not MethodBase { IsSpecialName: true }
                && pair.Ours.GetMember(member.Name, Public) is []
            select (Type: pair.Theirs.Name.Split('`')[0], member.Name)).Distinct().ToList();
        Assert.Contains(("CudaContext", "GetDirectXDevices"), missing);
        var unnamed = missing.Where(m => !rows.Any(row => Names(row[2], m.Type) && Names(row[3], m.Name)));
        Assert.True(!unnamed.Any(), string.Join(' ', unnamed.Select(m => $"{m.Type}.{m.Name}")));
    }

    [Fact]
    public void SharedMembersHaveUpstreamsParameterNames()
    {
        var shared = (
            from pair in Mirrored
            from theirs in pair.Theirs.GetMembers(Public).OfType<MethodBase>()
            where theirs.DeclaringType == pair.Theirs
                && !theirs.Name.StartsWith("op_", StringComparison.Ordinal)
            from ours in pair.Ours.GetMember(theirs.Name, Public).OfType<MethodBase>()
            where theirs.Name != nameof(Equals) && ours.ToString() == theirs.ToString()
            select (Member: $"{pair.Theirs.Name}: {theirs}", Theirs: Parameters(theirs),
                Ours: Parameters(ours)))
            .ToList();
        Assert.True(shared.Count > 500);
        // Later versions of ManagedCuda dropped an underscore.
        var different = shared.Where(member => member.Theirs.TrimStart('_') != member.Ours);
        Assert.True(!different.Any(), string.Join('\n', different));
    }

    [Fact]
    public void SharedEnumMembersHaveUpstreamsValues() => Assert.All(
        from pair in Mirrored
        where pair.Theirs.IsEnum
        from name in Enum.GetNames(pair.Theirs).Intersect(Enum.GetNames(pair.Ours))
        where name != nameof(CUCtxFlags.FlagsMask) // It grows from version to version.
            && name != nameof(CUComputeMode.ExclusiveProcess) // Upstream's is not the driver's.
        select (name, Theirs: $"{Enum.Parse(pair.Theirs, name):D}", Ours: $"{Enum.Parse(pair.Ours, name):D}"),
        member => Assert.Equal(member.Theirs, member.Ours));

    private static string Parameters(MethodBase method) =>
        string.Join(", ", method.GetParameters().Select(parameter => parameter.Name));

    private static bool Names(string cell, string name) => cell.Split('`').Where((_, i) => i % 2 == 1)
        .Any(pattern => Regex.IsMatch(name, $"^{Regex.Escape(pattern).Replace(@"\*", ".*")}$"));
}
