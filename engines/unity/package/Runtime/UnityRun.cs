#nullable enable
using UnityEngine;

namespace Appetite
{
    public readonly partial struct Run
    {
        /// <summary>The target's object. Null with no target, or for a goal that is no GameObject or component: see <see cref="Payload"/>.</summary>
        public GameObject Target => (TargetItem is Component component && component != null ? component.gameObject : TargetItem as GameObject)!;
    }
}
