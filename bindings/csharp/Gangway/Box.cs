namespace Gangway;

/// <summary>A box of an array, counted in texels. A 2D array's boxes have depth 1.</summary>
/// <param name="X">The first texel's column.</param>
/// <param name="Y">Its row.</param>
/// <param name="Z">Its slice or layer.</param>
/// <param name="Width">The texels in a row.</param>
/// <param name="Height">The rows in a slice.</param>
/// <param name="Depth">The slices.</param>
public readonly partial record struct Box(long X, long Y, long Z, long Width, long Height, long Depth)
{
    internal gw_box Extent => new()
    {
        extent = gw_extent.GW_EXTENT_TEXELS,
        width = Unsigned(Width),
        height = Unsigned(Height),
        depth = Unsigned(Depth),
    };

    internal Endpoint Of(ArrayObject array) =>
        ((Endpoint)array).At(Unsigned(X), Unsigned(Y), Unsigned(Z));
}
