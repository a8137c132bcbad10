#nullable enable

namespace Appetite
{
    /// <summary>Which of its transform's axes an agent looks along, and so whether its world is 3D or 2D. Scenes store the numbers, so new ones go last.</summary>
    public enum FacingAxis
    {
        /// <summary><see cref="Right2D"/> if the object has a 2D collider, and otherwise <see cref="Forward3D"/>.</summary>
        Automatic,
        /// <summary>The blue axis, in a world where y is up.</summary>
        Forward3D,
        /// <summary>The red axis, on the xy plane. A negative x scale turns it round.</summary>
        Right2D,
        /// <summary>The green axis, on the xy plane.</summary>
        Up2D,
    }
}
