namespace Hybridizer.Runtime.CUDAImports;

// Hints for Hybridizer's compiler, so that its programs compile. Gangway reads none of them.

/// <summary>Marks code that runs on the device.</summary>
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public partial class KernelAttribute : Attribute
{
    /// <summary>With the member's own name.</summary>
    public KernelAttribute() { }
    /// <summary>With a native name.</summary>
    public KernelAttribute(string name) => Name = name;

    /// <summary>The native name.</summary>
    public string? Name { get; set; }
    /// <summary>The profiles in which it applies.</summary>
    public string[]? Profiles { get; set; }
}

/// <summary>Marks a method that the host launches.</summary>
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public partial class EntryPointAttribute : KernelAttribute
{
    /// <summary>With the method's own name.</summary>
    public EntryPointAttribute() { }
    /// <summary>With a native name.</summary>
    public EntryPointAttribute(string name) : base(name) { }
    /// <summary>With a native name and <see cref="OmitSelf"/>.</summary>
    public EntryPointAttribute(string name, bool omitSelf) : base(name) => OmitSelf = omitSelf;

    /// <summary>Whether the kernel goes without <c>this</c>.</summary>
    public bool OmitSelf { get; set; }
    /// <summary>The shared bytes of a block.</summary>
    public uint SharedSize { get; set; }
    /// <summary>Whether NVRTC compiles it.</summary>
    public bool Nvrtc { get; set; }
}

/// <summary>Maps a member or a type to native code.</summary>
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public abstract partial class IntrinsicAttribute : KernelAttribute
{
    /// <summary>With the member's own name.</summary>
    protected IntrinsicAttribute() { }
    /// <summary>With a native name.</summary>
    protected IntrinsicAttribute(string name) : base(name) { }

    /// <summary>Whether the native code is a call.</summary>
    public virtual bool IsFunction { get; set; }
    /// <summary>The <see cref="HybridizerFlavor"/> in which it applies; 0 is all.</summary>
    public int Flavor { get; set; }
}

/// <summary>Maps a property to a native constant.</summary>
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public partial class IntrinsicConstantAttribute : IntrinsicAttribute
{
    /// <summary>With the member's own name.</summary>
    public IntrinsicConstantAttribute() { }
    /// <summary>With a native name.</summary>
    public IntrinsicConstantAttribute(string name) : base(name) { }
}

/// <summary>Maps a method to a native function.</summary>
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public partial class IntrinsicFunctionAttribute : IntrinsicAttribute
{
    /// <summary>With the method's own name.</summary>
    public IntrinsicFunctionAttribute() { }
    /// <summary>With a native name.</summary>
    public IntrinsicFunctionAttribute(string name) : base(name) { }
    /// <summary>With a native name in one flavor.</summary>
    public IntrinsicFunctionAttribute(string name, int flavor) : base(name) => Flavor = flavor;

    /// <inheritdoc/>
    public override bool IsFunction { get; set; } = true;
    /// <summary>Whether the function is a member of the native type.</summary>
    public bool IsMember { get; set; }
    /// <summary>Whether the name is used just as it is.</summary>
    public bool IsNaked { get; set; }
    /// <summary>Whether the method's body is compiled too.</summary>
    public bool GenerateSource { get; set; }
}

/// <summary>Maps a type to a native one.</summary>
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public partial class IntrinsicTypeAttribute : IntrinsicAttribute
{
    /// <summary>With the type's own name.</summary>
    public IntrinsicTypeAttribute() { }
    /// <summary>With a native name.</summary>
    public IntrinsicTypeAttribute(string name) : base(name) { }
    /// <summary>With a native name in one flavor.</summary>
    public IntrinsicTypeAttribute(string name, int flavor) : base(name) => Flavor = flavor;

    /// <summary>Whether the vectoriser leaves the type alone.</summary>
    public bool NotVectorizable { get; set; }
    /// <summary>The type's vector form.</summary>
    public Type? VectorizedType { get; set; }
    /// <summary>Whether a class is treated as a struct.</summary>
    public bool HandleAsValueType { get; set; }
}

/// <summary>Leaves a member out of the native image.</summary>
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public partial class HybridizerIgnoreAttribute : Attribute
{
    /// <summary>In every flavor.</summary>
    public HybridizerIgnoreAttribute() { }
    /// <summary>In the flavors that a list with commas names.</summary>
    public HybridizerIgnoreAttribute(string flavor) =>
        Flavors = [.. (flavor ?? "").Split([',', ' '], StringSplitOptions.RemoveEmptyEntries)];
    /// <summary>In these flavors.</summary>
    public HybridizerIgnoreAttribute(params HybridizerFlavor[] flavors) =>
        Flavors = [.. flavors.Select(flavor => flavor.ToString())];

    /// <summary>The names of the flavors; none is all.</summary>
    public List<string> Flavors { get; set; } = [];

    /// <summary>Whether the member is left out of this flavor.</summary>
    public bool IsIgnored(string s) => Flavors.Count == 0 || Flavors.Contains(s);
    /// <summary>Whether the member is left out of all of these flavors.</summary>
    public bool AreIgnored(IEnumerable<string> values) => values.All(IsIgnored);
}

/// <summary>The bytes that an <see cref="ICustomMarshalled"/> type writes.</summary>
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct)]
public partial class ICustomMarshalledSize : Attribute
{
    /// <summary>With no size yet.</summary>
    public ICustomMarshalledSize() { }
    /// <summary>With a size.</summary>
    public ICustomMarshalledSize(int size) => Size = size;

    /// <summary>The bytes.</summary>
    public int Size { get; set; }
}

/// <summary>Marks the field that holds a resident array's host pointer.</summary>
[AttributeUsage(AttributeTargets.All)]
public partial class ResidentArrayHostAttribute : Attribute;

/// <summary>Marks an interface that becomes a C++ template parameter.</summary>
[AttributeUsage(AttributeTargets.All)]
public partial class HybridTemplateConceptAttribute : Attribute;

/// <summary>Asks for one specialisation of a generic type.</summary>
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public partial class HybridRegisterTemplateAttribute : Attribute
{
    /// <summary>The constructed type.</summary>
    public Type? Specialize { get; set; }
}

/// <summary>Tells the vectoriser what an intrinsic returns.</summary>
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public partial class ReturnTypeInferenceAttribute : Attribute
{
    /// <summary>With no hint.</summary>
    public ReturnTypeInferenceAttribute() { }
    /// <summary>With a hint.</summary>
    public ReturnTypeInferenceAttribute(VectorizerIntrinsicReturn ret) => Return = ret;
    /// <summary>With a hint about one argument.</summary>
    public ReturnTypeInferenceAttribute(VectorizerIntrinsicReturn ret, int index) =>
        (Return, Index) = (ret, index);
    /// <summary>With a hint, as a number, about one argument.</summary>
    public ReturnTypeInferenceAttribute(int ret, int index) : this((VectorizerIntrinsicReturn)ret, index) { }

    /// <summary>The argument that the hint is about.</summary>
    public int Index { get; set; }
    /// <summary>The hint.</summary>
    public VectorizerIntrinsicReturn Return { get; set; }
}
