using System.Runtime.InteropServices;
using GangwayTests;

// The package asks for the driver by its name on Windows.
NativeLibrary.SetDllImportResolver(
    typeof(CudaContext).Assembly, (name, _, _) => name == "nvcuda" ? NativeLibrary.Load("libcuda.so.1") : 0);
return Client.Run(typeof(CudaContext).Assembly, args);
