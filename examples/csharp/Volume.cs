/// <summary>One byte for each voxel, x fastest.</summary>
internal sealed record Volume(int Width, int Height, int Depth, byte[] Voxels)
{
    public static Volume Read(string path, string size)
    {
        var extents = size.Split('x', 'X').Select(text => int.TryParse(text, out var n) ? n : 0).ToArray();
        if (extents is not [> 0 and var width, > 0 and var height, > 0 and var depth])
        {
            throw new ArgumentException($"the size is '{size}', not WxHxD such as 181x217x181");
        }
        var (length, expected) = (new FileInfo(path).Length, (Int128)width * height * depth);
        return length == expected
            ? new(width, height, depth, File.ReadAllBytes(path))
            : throw new ArgumentException(
                $"{path} has {length} bytes, but {size} is {expected}" +
                (length == 2 * expected ? ": it may be 16-bit" : ""));
    }

    public static Volume ReadNpy(string path)
    {
        var file = new Gangway.NpyFile(path);
        if (file.Shape is not [var depth, var height, var width])
        {
            throw new ArgumentException($"{path} has {file.Shape.Count} axes, not 3");
        }
        using var voxels = file.Load<byte>();
        return new((int)width, (int)height, (int)depth, voxels.ToArray());
    }

    /// <summary>A head of nested ellipsoids: skull, brain and two bright spots.</summary>
    public static Volume Phantom(int width, int height, int depth)
    {
        var voxels = new byte[width * height * depth];
        for (var i = 0; i < voxels.Length; i++)
        {
            var x = (2.0 * (i % width) / width) - 1;
            var y = (2.0 * (i / width % height) / height) - 1;
            var z = (2.0 * (i / width / height) / depth) - 1;
            var head = Math.Sqrt((x * x) + (y * y) + (z * z));
            var spot = Math.Sqrt(Math.Pow(Math.Abs(x) - 0.25, 2) + (y * y / 4) + (z * z));
            voxels[i] = (byte)(spot < 0.15 ? 250 : head < 0.8 ? 80 : head < 0.9 ? 150 : 0);
        }
        return new(width, height, depth, voxels);
    }
}

internal static class Bitmap
{
    /// <summary>Writes a grey BMP, with row 0 at the bottom.</summary>
    public static void Write(string path, int width, int height, Func<int, byte> pixel)
    {
        const int Headers = 54;
        var row = new byte[((3 * width) + 3) & ~3];
        using var file = new BinaryWriter(File.Create(path));
        file.Write("BM"u8);
        int[] fields = [Headers + (row.Length * height), 0, Headers, 40, width, height, 1 | (24 << 16)];
        Array.ForEach([.. fields, .. new int[6]], file.Write);
        for (var y = 0; y < height; y++)
        {
            for (var x = 0; x < width; x++)
            {
                row.AsSpan(3 * x, 3).Fill(pixel((y * width) + x));
            }
            file.Write(row);
        }
    }
}
