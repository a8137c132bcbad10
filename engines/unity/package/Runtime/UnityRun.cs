#nullable enable
using UnityEngine;

namespace Appetite
{
    public readonly partial struct Run
    {
        /// <summary>The target's object. Null with no target, or for a goal that is no GameObject or component: see <see cref="Payload"/>.</summary>
        public GameObject Target => ObjectOf(TargetItem);

        /// <summary>The object where the step takes place: the first pick still held of the step's <c>to</c>, or else the target. Null once the step is over.</summary>
        public GameObject Destination => ObjectOf(DestinationItem);

        static GameObject ObjectOf(object? item) => (item is Component component && component != null ? component.gameObject : item as GameObject)!;
    }
}
