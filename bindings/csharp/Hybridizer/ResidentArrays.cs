namespace Hybridizer.Runtime.CUDAImports;

// Upstream's names for Gangway.ResidentArray<T>. Each adds only the typed field that subclasses use.

/// <summary>Floats in pinned memory that host and device both use.</summary>
public unsafe partial class FloatZeroCopyResidentArray : ZeroCopyResidentArray<float>
{
    /// <summary>The host side, for a subclass; null after disposal.</summary>
    [ResidentArrayHost] protected float* tab;

    /// <summary>Allocates zeroed elements. <paramref name="source"/> is a label for messages.</summary>
    public FloatZeroCopyResidentArray(long count, object? source = null) : this(count, source, true) { }

    /// <summary>Allocates labelled elements, which need not be zeroed.</summary>
    public FloatZeroCopyResidentArray(long count, object? source, bool zeroed)
        : base(count, source, zeroed) =>
        tab = (float*)TabUnless(typeof(FloatZeroCopyResidentArray));

    /// <summary>Shares the resident array of a handle from C code.</summary>
    public FloatZeroCopyResidentArray(NativeHandle handle) : base(handle) =>
        tab = (float*)TabUnless(typeof(FloatZeroCopyResidentArray));

    private protected override void ClearTab() => tab = default;
}

/// <summary>Doubles in pinned memory that host and device both use.</summary>
public unsafe partial class DoubleZeroCopyResidentArray : ZeroCopyResidentArray<double>
{
    /// <summary>The host side, for a subclass; null after disposal.</summary>
    [ResidentArrayHost] protected double* tab;

    /// <summary>Allocates zeroed elements. <paramref name="source"/> is a label for messages.</summary>
    public DoubleZeroCopyResidentArray(long count, object? source = null) : this(count, source, true) { }

    /// <summary>Allocates labelled elements, which need not be zeroed.</summary>
    public DoubleZeroCopyResidentArray(long count, object? source, bool zeroed)
        : base(count, source, zeroed) =>
        tab = (double*)TabUnless(typeof(DoubleZeroCopyResidentArray));

    /// <summary>Shares the resident array of a handle from C code.</summary>
    public DoubleZeroCopyResidentArray(NativeHandle handle) : base(handle) =>
        tab = (double*)TabUnless(typeof(DoubleZeroCopyResidentArray));

    private protected override void ClearTab() => tab = default;
}

/// <summary>Floats with a host side and a device side.</summary>
public unsafe partial class FloatResidentArray : ResidentArray<float>
{
    /// <summary>The host side, for a subclass; null after disposal.</summary>
    [ResidentArrayHost] protected float* tab;

    /// <summary>Allocates zeroed elements.</summary>
    public FloatResidentArray(long count) : this(count, null, true) { }

    /// <summary>Allocates labelled elements, which need not be zeroed.</summary>
    public FloatResidentArray(long count, object? source, bool zeroed = true) : base(count, source, zeroed) =>
        tab = (float*)TabUnless(typeof(FloatResidentArray));

    /// <summary>Shares the resident array of a handle from C code.</summary>
    public FloatResidentArray(NativeHandle handle) : base(handle) =>
        tab = (float*)TabUnless(typeof(FloatResidentArray));

    private protected override void ClearTab() => tab = default;
}

/// <summary>Doubles with a host side and a device side.</summary>
public unsafe partial class DoubleResidentArray : ResidentArray<double>
{
    /// <summary>The host side, for a subclass; null after disposal.</summary>
    [ResidentArrayHost] protected double* tab;

    /// <summary>Allocates zeroed elements. <paramref name="source"/> is a label for messages.</summary>
    public DoubleResidentArray(long count, object? source = null) : this(count, source, true) { }

    /// <summary>Allocates labelled elements, which need not be zeroed.</summary>
    public DoubleResidentArray(long count, object? source, bool zeroed) : base(count, source, zeroed) =>
        tab = (double*)TabUnless(typeof(DoubleResidentArray));

    /// <summary>Shares the resident array of a handle from C code.</summary>
    public DoubleResidentArray(NativeHandle handle) : base(handle) =>
        tab = (double*)TabUnless(typeof(DoubleResidentArray));

    private protected override void ClearTab() => tab = default;
}

/// <summary>Ints with a host side and a device side.</summary>
public unsafe partial class IntResidentArray : ResidentArray<int>
{
    /// <summary>The host side, for a subclass; null after disposal.</summary>
    [ResidentArrayHost] protected int* tab;

    /// <summary>Allocates zeroed elements.</summary>
    public IntResidentArray(long count) : this(count, null, true) { }

    /// <summary>Allocates labelled elements, which need not be zeroed.</summary>
    public IntResidentArray(long count, object? source, bool zeroed = true) : base(count, source, zeroed) =>
        tab = (int*)TabUnless(typeof(IntResidentArray));

    /// <summary>Shares the resident array of a handle from C code.</summary>
    public IntResidentArray(NativeHandle handle) : base(handle) =>
        tab = (int*)TabUnless(typeof(IntResidentArray));

    private protected override void ClearTab() => tab = default;
}

/// <summary>Structs with a host side and a device side.</summary>
public unsafe partial class ResidentArrayGeneric<T> : ResidentArray<T> where T : struct
{
    /// <summary>The host side, for a subclass; null after disposal.</summary>
    [ResidentArrayHost] protected IntPtr tab;

    /// <summary>Allocates zeroed elements.</summary>
    public ResidentArrayGeneric(long count) : this(count, null, true) { }

    /// <summary>Allocates labelled elements, which need not be zeroed.</summary>
    public ResidentArrayGeneric(long count, object? source, bool zeroed = true)
        : base(count, source, zeroed) =>
        tab = (IntPtr)TabUnless(typeof(ResidentArrayGeneric<T>));

    /// <summary>Shares the resident array of a handle from C code.</summary>
    public ResidentArrayGeneric(NativeHandle handle) : base(handle) =>
        tab = (IntPtr)TabUnless(typeof(ResidentArrayGeneric<T>));

    /// <summary>Writes an array, from the first element on.</summary>
    public void Import(T[] data) => CopyFrom(data ?? throw new ArgumentNullException(nameof(data)));

    private protected override void ClearTab() => tab = default;
}
