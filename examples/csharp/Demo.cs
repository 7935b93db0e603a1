// Smooths an 8-bit volume on the device, and projects it along z.
using System.Diagnostics;
using Hybridizer.Runtime.CUDAImports;
using ManagedCuda;
using ManagedCuda.BasicTypes;
using ManagedCuda.NVRTC;
using dim3 = ManagedCuda.VectorTypes.dim3;

try
{
    var (input, folder) = args is [.. var rest, "--out", var named] ? (rest, named) : (args, "out");
    var volume = input switch
    {
        [] => Volume.Phantom(128, 160, 96),
        [var file] when Path.GetExtension(file) == ".npy" => Volume.ReadNpy(file),
        [var file, var size] => Volume.Read(file, size),
        _ => throw new ArgumentException("usage: demo [FILE.npy | FILE WxHxD] [--out DIR]"),
    };
    Process(volume, Directory.CreateDirectory(folder).FullName);
    return 0;
}
catch (Exception e) when (
    e is ArgumentException or IOException or InvalidDataException or UnauthorizedAccessException
        or CudaException or NVRTCException)
{
    Console.Error.WriteLine($"demo: {e.Message}");
    return 1;
}

static void Process(Volume volume, string folder)
{
    var (width, height, depth, voxels) = volume;
    var clock = Stopwatch.StartNew();

    using var context = new CudaContext();
    Console.WriteLine($"device: {context.GetDeviceName()}");
    var module = context.LoadModule(Path.Combine(AppContext.BaseDirectory, "volume.cu"));
    using var smooth = new CudaKernel("smooth", module, new dim3(32, 4, 2));
    using var project = new CudaKernel("project", module, new dim3(32, 8));
    using var input = NewArray();
    using var output = NewArray();
    using var inputSurface = new CudaSurfObject(input);
    using var outputSurface = new CudaSurfObject(output);
    using var image = new FloatZeroCopyResidentArray((long)width * height, "projection");
    Done("set up");

    input.CopyFromHostToThis(voxels);
    Done("upload");

    smooth.SetComputeSize(new dim3(width, height, depth));
    smooth.Run(inputSurface, outputSurface, width, height, depth);
    Done("smooth");

    project.SetComputeSize(new dim3(width, height));
    project.Run(outputSurface, image, width, height, depth);
    image.RefreshHost();
    Done("project");

    output.CopyFromThisToHost(voxels);
    Done("download");

    File.WriteAllBytes(Path.Combine(folder, "smoothed.raw"), voxels);
    Bitmap.Write(Path.Combine(folder, "projection.bmp"), width, height, pixel => (byte)image[pixel]);
    Console.WriteLine($"wrote smoothed.raw and projection.bmp in {folder}");
    context.UnloadModule(module);

    CudaArray3D NewArray() => new(
        CUArrayFormat.UnsignedInt8, width, height, depth, CudaArray3DNumChannels.One,
        CUDAArray3DFlags.SurfaceLDST);

    void Done(string step)
    {
        Console.WriteLine($"{step,-9} {clock.Elapsed.TotalMilliseconds,9:F2} ms");
        clock.Restart();
    }
}
