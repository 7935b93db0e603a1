// Writes ManagedCuda.dll and NVRTC.dll, which hold only a forwarder for each of Gangway's public types in
// upstream's namespaces. They name no framework, so one pair serves all.
// usage: Forwarders GANGWAY_DLL FOLDER
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Security.Cryptography;

var gangway = Assembly.LoadFrom(args[0]);
var assemblies =
    from type in gangway.ExportedTypes
    where !type.IsNested && type.Namespace!.Split('.')[0] == "ManagedCuda"
    group type by type.Namespace == "ManagedCuda.NVRTC" ? "NVRTC" : "ManagedCuda";
foreach (var types in assemblies)
{
    File.WriteAllBytes(Path.Combine(args[1], $"{types.Key}.dll"), Forwarder(types.Key, types));
}

byte[] Forwarder(string name, IEnumerable<Type> types)
{
    // Above every ManagedCuda, so that MSBuild prefers it and the runtime takes it for any that is asked for.
    var version = new Version(1000, 0, 0, 0);
    const TypeAttributes forwarded = (TypeAttributes)0x200000;

    var metadata = new MetadataBuilder();
    StringHandle Text(string text) => metadata.GetOrAddString(text);
    var moduleId = metadata.ReserveGuid();
    metadata.AddAssembly(Text(name), version, default, default, default, AssemblyHashAlgorithm.None);
    metadata.AddModule(0, Text($"{name}.dll"), moduleId.Handle, default, default);
    metadata.AddTypeDefinition(
        default, default, Text("<Module>"), default, MetadataTokens.FieldDefinitionHandle(1),
        MetadataTokens.MethodDefinitionHandle(1));
    var target = metadata.AddAssemblyReference(
        Text(gangway.GetName().Name!), gangway.GetName().Version!, default, default, default, default);

    void Forward(Type type, EntityHandle home)
    {
        var exported = type.IsNested
            ? metadata.AddExportedType(default, default, Text(type.Name), home, 0)
            : metadata.AddExportedType(forwarded, Text(type.Namespace!), Text(type.Name), home, 0);
        Array.ForEach(type.GetNestedTypes(), nested => Forward(nested, exported));
    }
    foreach (var type in types)
    {
        Forward(type, target);
    }

    var image = new BlobBuilder();
    var builder = new ManagedPEBuilder(
        PEHeaderBuilder.CreateLibraryHeader(), new(metadata), new(), strongNameSignatureSize: 0,
        deterministicIdProvider: blobs =>
            BlobContentId.FromHash(SHA256.HashData([.. blobs.SelectMany(blob => blob.GetBytes())])));
    moduleId.CreateWriter().WriteGuid(builder.Serialize(image).Guid);
    return image.ToArray();
}
