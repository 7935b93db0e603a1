using System.Reflection;
using System.Runtime.CompilerServices;

namespace GangwayTests;

/// <summary>A member of ManagedCuda, with what the same call reaches in the library under test.</summary>
internal sealed class Overload
{
    private const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;

    public Overload(MethodBase theirs)
    {
        Theirs = theirs is MethodInfo { IsGenericMethodDefinition: true } generic
            ? generic.MakeGenericMethod(typeof(Cell))
            : theirs;
        Parameters = Theirs.GetParameters();
        Name = $"{Owner.Name.Split('`')[0]}.{Theirs.Name.TrimStart('.')}";
        Ours = Bind();
    }

    public MethodBase Theirs { get; }

    /// <summary>Null if the library has no such overload.</summary>
    public MethodBase? Ours { get; }

    public ParameterInfo[] Parameters { get; }

    /// <summary>Such as CudaArray1D.CopyFromHostToArray1D.</summary>
    public string Name { get; }

    public Type Owner => Theirs.DeclaringType!;

    public bool HasReceiver => Theirs is MethodInfo { IsStatic: false };

    /// <summary>All constructors, methods, accessors and operators. A generic class holds ints.</summary>
    public static IEnumerable<Overload> Of(Type type) =>
        (type.IsGenericTypeDefinition ? type.MakeGenericType(typeof(int)) : type)
        .GetMembers(Public | BindingFlags.DeclaredOnly).OfType<MethodBase>().Select(m => new Overload(m));

    /// <summary>The type of the same name in the library under test, or null.</summary>
    public static Type? Local(Type theirs) => theirs switch
    {
        { HasElementType: true } when Local(theirs.GetElementType()!) is var element =>
            theirs.IsByRef ? element?.MakeByRefType()
            : theirs.IsPointer ? element?.MakePointerType()
            : theirs.IsSZArray ? element?.MakeArrayType()
            : element?.MakeArrayType(theirs.GetArrayRank()),
        { GenericTypeArguments: [var argument] } => Local(argument) is { } local
            ? Local(theirs.GetGenericTypeDefinition())?.MakeGenericType(local)
            : null,
        _ when theirs.Assembly.GetName().Name == "ManagedCuda" =>
            typeof(CudaContext).Assembly.GetType(theirs.FullName!),
        _ => theirs,
    };

    /// <summary>Whether a parameter is a copy's data, which upstream takes in many types.</summary>
    public static bool IsData(Type type, string name) =>
        name is "source" or "dest" or "aSource" or "aDest" or "srcHost" or "dstHost" or "value" or "aValue"
            or "b" or "us" or "ui" or "d"
        && Bare(type) is var bare && bare != typeof(IntPtr) && bare != typeof(bool)
        && (bare.IsPrimitive || bare == typeof(Cell) || bare.Namespace == "ManagedCuda.VectorTypes");

    public static int SizeOf(Type type) => RuntimeHelpers.SizeOf(type.TypeHandle);

    public static Type Bare(Type type) => type.GetElementType() ?? type;

    /// <summary>
    /// The call as text. With <paramref name="families"/>, overloads that differ only in their data's type
    /// read alike: T[] for arrays, and T4 for a value of four bytes.
    /// </summary>
    public string Signature(bool families)
    {
        string Parameter(ParameterInfo parameter) => parameter.ParameterType switch
        {
            { Name: nameof(SizeT) } when families => parameter.Name!,
            var type when families && IsData(type, parameter.Name!) =>
                type.IsArray ? "T[]" : $"T{SizeOf(Bare(type))}{(type.IsByRef ? "&" : "")}",
            { GenericTypeArguments: [var element] } type when element != typeof(int) =>
                $"{type.Name[..^2]}<{element.Name}>",
            var type => type.Name.Split('`')[0],
        };
        var target = Converts ? $" to {((MethodInfo)Theirs).ReturnType.Name.Split('`')[0]}" : "";
        return $"{Name}({string.Join(", ", Parameters.Select(Parameter))}){target}";
    }

    /// <summary>Makes the call, and leaves in <paramref name="arguments"/> what it wrote to them.</summary>
    public object? Invoke(object? receiver, object?[] arguments)
    {
        const BindingFlags plain = BindingFlags.DoNotWrapExceptions;
        var optional = Ours!.GetParameters()[arguments.Length..];
        object?[] all = [.. arguments, .. optional.Select(_ => Type.Missing)];
        var result = Ours is ConstructorInfo constructor
            ? constructor.Invoke(plain, null, all, null)
            : Ours.Invoke(receiver, plain, null, all, null);
        Array.Copy(all, arguments, arguments.Length);
        return result;
    }

    private bool Converts => Theirs.Name is "op_Implicit" or "op_Explicit";

    // As the compiler chooses: a generic method, a base class or an optional parameter may serve.
    private MethodBase? Bind()
    {
        var wanted = Parameters.Select(parameter => Local(parameter.ParameterType)).OfType<Type>().ToList();
        if (Local(Owner) is not { } owner || wanted.Count < Parameters.Length)
        {
            return null;
        }
        var elements = wanted.Select(type => type.GenericTypeArguments.FirstOrDefault() ?? Bare(type))
            .Where(type => type.IsValueType);
        return (
            from member in owner.GetMember(Theirs.Name, Public | BindingFlags.FlattenHierarchy)
                .OfType<MethodBase>()
            from method in member is MethodInfo { IsGenericMethodDefinition: true } generic
                ? elements.Select(MethodBase (element) => generic.MakeGenericMethod(element))
                : [member]
            let given = method.GetParameters()
            let pairs = given.Zip(wanted, (ours, type) => (Ours: ours.ParameterType, Wanted: type))
            where method.IsStatic == Theirs.IsStatic && given.Length >= wanted.Count
                && given[wanted.Count..].All(parameter => parameter.IsOptional)
                && pairs.All(pair => pair.Ours.IsAssignableFrom(pair.Wanted))
                && (!Converts || ((MethodInfo)method).ReturnType == Local(((MethodInfo)Theirs).ReturnType))
            orderby pairs.Count(pair => pair.Ours != pair.Wanted), given.Length, method.IsGenericMethod
            select method).FirstOrDefault();
    }

    /// <summary>An element for which upstream has no overload of its own.</summary>
    public struct Cell(float value)
    {
        public float Value = value;
    }
}
