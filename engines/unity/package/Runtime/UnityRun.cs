#nullable enable
using UnityEngine;

namespace Appetite
{
    public readonly partial struct Run
    {
        /// <summary>What the action acts on. It is null if there is none, or a goal is no GameObject or component: see <see cref="Payload"/>.</summary>
        public GameObject Target => (TargetItem is Component component && component != null ? component.gameObject : TargetItem as GameObject)!;
    }
}
