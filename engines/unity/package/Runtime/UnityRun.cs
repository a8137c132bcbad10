#nullable enable
using UnityEngine;

namespace Appetite
{
    public readonly partial struct Run
    {
        /// <summary>The target's object. Null with no target, for a point of a grid, or for a goal that is no GameObject or component: see <see cref="Payload"/>.</summary>
        public GameObject Target => ObjectOf(TargetItem);

        /// <summary>The object where the step takes place: the first pick still held of the step's <c>to</c>, or else the target. Null once the step is over.</summary>
        /// <remarks>Walk to <see cref="DestinationPosition"/>, and not to this: the agent may only remember where it was.</remarks>
        public GameObject Destination => ObjectOf(DestinationItem);

        internal static GameObject ObjectOf(object? item) => (item is Component component && component != null ? component.gameObject : item as GameObject)!;
    }
}
