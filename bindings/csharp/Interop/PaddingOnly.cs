namespace System.Runtime.CompilerServices;

/// <summary>
/// Marks a private field that only aligns its struct, so that <c>int2 p; p.x = 1; p.y = 2;</c> counts as
/// assigned in a client. C# asks that of every field but a fixed buffer, which it knows by an attribute that
/// source code may not apply; and a real fixed buffer cannot align to 16 bytes. So the build gives this
/// attribute that one's name afterwards (padding_only.py). The runtime lays the field out as declared.
/// </summary>
[AttributeUsage(AttributeTargets.Field)]
internal sealed class PaddingOnlyAttribute(Type elementType, int length) : Attribute
{
    public Type ElementType => elementType;

    public int Length => length;
}
