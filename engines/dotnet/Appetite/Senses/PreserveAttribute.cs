#nullable enable
using System;

// This has a namespace of its own, or [Preserve] would be ambiguous in a script that also uses UnityEngine.Scripting.
namespace Appetite.Internal
{
    /// <summary>Unity's linker keeps whatever has an attribute of this name, or one derived from it.</summary>
    [AttributeUsage(AttributeTargets.All)]
    [System.ComponentModel.EditorBrowsable(System.ComponentModel.EditorBrowsableState.Never)]
    public abstract class PreserveAttribute : Attribute { }
}
