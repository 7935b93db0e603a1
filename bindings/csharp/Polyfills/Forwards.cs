#if NET
// Every `init` accessor names this type, which a library built for .NET Standard looks for in this assembly.
[assembly: TypeForwardedTo(typeof(IsExternalInit))]
#endif
