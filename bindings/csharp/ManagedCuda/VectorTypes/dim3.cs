namespace ManagedCuda.VectorTypes;

// What sets dim3 apart from uint3: axes that are left out are 1. vector_types.py writes the rest.
public partial struct dim3
{
    /// <summary>Two axes; z is 1.</summary>
    public dim3(uint xValue, uint yValue) : this(xValue, yValue, 1) { }

    /// <summary>One axis; y and z are 1.</summary>
    public dim3(uint val) : this(val, 1, 1) { }

    /// <summary>Three axes.</summary>
    public dim3(int xValue, int yValue, int zValue) : this((uint)xValue, (uint)yValue, (uint)zValue) { }

    /// <summary>Two axes; z is 1.</summary>
    public dim3(int xValue, int yValue) : this(xValue, yValue, 1) { }

    /// <summary>One axis; y and z are 1.</summary>
    public dim3(int val) : this(val, 1, 1) { }

    /// <summary>One axis; y and z are 1.</summary>
    public static implicit operator dim3(int value) => new(value);

    /// <summary>One axis; y and z are 1.</summary>
    public static implicit operator dim3(uint value) => new(value);
}
