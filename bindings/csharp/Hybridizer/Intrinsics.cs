namespace Hybridizer.Runtime.CUDAImports;

/// <summary>A position in aligned storage.</summary>
[IntrinsicType("hybridizer::alignedindex<int>")]
public readonly partial struct alignedindex
{
    private alignedindex(int inner) => Inner = inner;

    /// <summary>This lane's position: 0 on the host.</summary>
    public static alignedindex VectorUnitID => 0;
    /// <summary>The lanes: 1 on the host.</summary>
    public static int VectorUnitSize => 1;
    /// <summary>The position.</summary>
    public int Inner { get; }

    /// <summary>The position with this number.</summary>
    public static implicit operator alignedindex(int t) => new(t);
    /// <summary>The position's number.</summary>
    public static implicit operator int(alignedindex t) => t.Inner;
    /// <summary>The position that many elements on.</summary>
    public static alignedindex operator +(alignedindex a, int b) => new(a.Inner + b);
    /// <summary>Compares the positions.</summary>
    public static bool operator <(alignedindex y, int x) => y.Inner < x;
    /// <summary>Compares the positions.</summary>
    public static bool operator <=(alignedindex y, int x) => y.Inner <= x;
    /// <summary>Compares the positions.</summary>
    public static bool operator >(alignedindex y, int x) => y.Inner > x;
    /// <summary>Compares the positions.</summary>
    public static bool operator >=(alignedindex y, int x) => y.Inner >= x;
    /// <summary>Compares the positions.</summary>
    public static bool operator <(alignedindex y, alignedindex x) => y.Inner < x.Inner;
    /// <summary>Compares the positions.</summary>
    public static bool operator <=(alignedindex y, alignedindex x) => y.Inner <= x.Inner;
    /// <summary>Compares the positions.</summary>
    public static bool operator >(alignedindex y, alignedindex x) => y.Inner > x.Inner;
    /// <summary>Compares the positions.</summary>
    public static bool operator >=(alignedindex y, alignedindex x) => y.Inner >= x.Inner;
}

/// <summary>The vector unit, which has one lane on the host.</summary>
public static partial class VectorUnit
{
    /// <summary>This lane: 0.</summary>
    public static alignedindex ID => 0;
    /// <summary>The lanes: 1.</summary>
    public static int Count => 1;
    /// <summary>The lanes in a warp: 1.</summary>
    public static int WarpSize => 1;

    /// <summary>Waits for the other lanes, of which there are none.</summary>
    public static void Barrier() { }
    /// <summary>The sum over all lanes, which is the input.</summary>
    public static double ReduceAdd(double input) => input;
}

/// <summary>The thread's position, in the one-thread launch that plain C# is.</summary>
public static partial class threadIdx
{
    /// <summary>0.</summary>
    public static int x => 0;
    /// <summary>0.</summary>
    public static int y => 0;
    /// <summary>0.</summary>
    public static int z => 0;
}

/// <summary>The block's position, in the one-thread launch that plain C# is.</summary>
public static partial class blockIdx
{
    /// <summary>0.</summary>
    public static int x => 0;
    /// <summary>0.</summary>
    public static int y => 0;
    /// <summary>0.</summary>
    public static int z => 0;
}

/// <summary>The threads in a block, in the one-thread launch that plain C# is.</summary>
public static partial class blockDim
{
    /// <summary>1.</summary>
    public static int x => 1;
    /// <summary>1.</summary>
    public static int y => 1;
    /// <summary>1.</summary>
    public static int z => 1;
}

/// <summary>The blocks in the grid, in the one-thread launch that plain C# is.</summary>
public static partial class gridDim
{
    /// <summary>1.</summary>
    public static int x => 1;
    /// <summary>1.</summary>
    public static int y => 1;
    /// <summary>1.</summary>
    public static int z => 1;
}

/// <summary>CUDA's int2, with its alignment and no arithmetic.</summary>
[StructLayout(LayoutKind.Explicit)]
public partial struct int2(int xx, int yy) : IVector
{
    /// <summary>The x component.</summary>
    [FieldOffset(0)] public int x = xx;
    /// <summary>The y component.</summary>
    [FieldOffset(4)] public int y = yy;
    [FieldOffset(0), PaddingOnly(typeof(byte), 1)] private readonly long alignment;

    readonly Type IVector.Component => typeof(int);
}

/// <summary>CUDA's float2, with its alignment and no arithmetic.</summary>
[StructLayout(LayoutKind.Explicit)]
public partial struct float2(float xx, float yy) : IVector
{
    /// <summary>The x component.</summary>
    [FieldOffset(0)] public float x = xx;
    /// <summary>The y component.</summary>
    [FieldOffset(4)] public float y = yy;
    [FieldOffset(0), PaddingOnly(typeof(byte), 1)] private readonly double alignment;

    readonly Type IVector.Component => typeof(float);
}

/// <summary>CUDA's float4, with its alignment and no arithmetic.</summary>
[StructLayout(LayoutKind.Explicit)]
public partial struct float4(float xx, float yy, float zz, float ww) : IVector
{
    /// <summary>The x component.</summary>
    [FieldOffset(0)] public float x = xx;
    /// <summary>The y component.</summary>
    [FieldOffset(4)] public float y = yy;
    /// <summary>The z component.</summary>
    [FieldOffset(8)] public float z = zz;
    /// <summary>The w component.</summary>
    [FieldOffset(12)] public float w = ww;
    [FieldOffset(0), PaddingOnly(typeof(byte), 1)] private readonly Int128 alignment;

    readonly Type IVector.Component => typeof(float);
}

/// <summary>CUDA's dim3, as a plain struct.</summary>
public partial struct dim3(int xx, int yy, int zz)
{
    /// <summary>The x component.</summary>
    public int x = xx;
    /// <summary>The y component.</summary>
    public int y = yy;
    /// <summary>The z component.</summary>
    public int z = zz;
}
