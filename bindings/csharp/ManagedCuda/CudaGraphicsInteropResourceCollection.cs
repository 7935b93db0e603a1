using System.Collections;

namespace ManagedCuda;

/// <summary>OpenGL resources that are mapped together, and disposed with the collection.</summary>
public partial class CudaGraphicsInteropResourceCollection
    : ICollection<ICudaGraphicsInteropResource>, IDisposable
{
    private readonly List<ICudaGraphicsInteropResource> resources = [];
    private bool disposed;

    /// <inheritdoc/>
    public int Count => Resources.Count;

    bool ICollection<ICudaGraphicsInteropResource>.IsReadOnly => false;

    private List<ICudaGraphicsInteropResource> Resources
    {
        get
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            return resources;
        }
    }

    /// <summary>A resource, in the order of adding.</summary>
    public ICudaGraphicsInteropResource this[int index] => Resources[index];

    /// <summary>Adds a resource, unless it is there already.</summary>
    public void Add(ICudaGraphicsInteropResource item)
    {
        if (!Contains(NotNull(item)))
        {
            resources.Add(item);
        }
    }

    /// <summary>Disposes and removes every resource.</summary>
    public void Clear()
    {
        resources.ForEach(resource => resource.Dispose());
        resources.Clear();
    }

    /// <inheritdoc/>
    public bool Contains(ICudaGraphicsInteropResource item) => Resources.Contains(item);

    /// <summary>Removes a resource, and does not dispose it.</summary>
    public bool Remove(ICudaGraphicsInteropResource item) => Resources.Remove(item);

    /// <summary>Maps every resource, on the default stream.</summary>
    public void MapAllResources() => MapAllResources(default);

    /// <summary>Maps every resource.</summary>
    public void MapAllResources(CUstream stream) => Resources.ForEach(resource => resource.Map(stream));

    /// <summary>Unmaps every resource, on the default stream.</summary>
    public void UnmapAllResources() => UnmapAllResources(default);

    /// <summary>Unmaps every resource.</summary>
    public void UnmapAllResources(CUstream stream) => Resources.ForEach(resource => resource.UnMap(stream));

    /// <summary>Disposes every resource.</summary>
    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    void ICollection<ICudaGraphicsInteropResource>.CopyTo(
        ICudaGraphicsInteropResource[] array, int arrayIndex) => Resources.CopyTo(array, arrayIndex);

    IEnumerator<ICudaGraphicsInteropResource> IEnumerable<ICudaGraphicsInteropResource>.GetEnumerator() =>
        Resources.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => Resources.GetEnumerator();

    /// <summary>Disposes every resource, if <paramref name="fDisposing"/>.</summary>
    protected virtual void Dispose(bool fDisposing)
    {
        if (fDisposing)
        {
            Clear();
        }
        disposed = true;
    }
}
