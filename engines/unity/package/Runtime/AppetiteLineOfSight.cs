#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Appetite
{
    /// <summary>Answers a lazy field with a ray: 1 if no collider is between the agent's eyes and the target, and otherwise 0.</summary>
    [AddComponentMenu("Appetite/Appetite Line Of Sight"), RequireComponent(typeof(AppetiteAgent))]
    public sealed class AppetiteLineOfSight : MonoBehaviour
    {
        /// <summary>The kind of target, as the brain names it.</summary>
        [Tooltip("The kind of target, as the brain names it.")]
        public string kind = "";

        /// <summary>A lazy field of that kind.</summary>
        [Tooltip("A lazy field of that kind.")]
        public string field = "in_view";

        /// <summary>For cover: another kind. The field is then 1 if the place is hidden from all that the agent remembers of that kind.</summary>
        [Tooltip("For cover: another kind. The field is then 1 if the place is hidden from all that the agent remembers of that kind.")]
        public string hiddenFrom = "";

        /// <summary>The layers that block sight. Triggers never do, nor the agent's and the target's own colliders.</summary>
        [Tooltip("The layers that block sight. Triggers never do, nor the agent's and the target's own colliders.")]
        public LayerMask obstacles = Physics.DefaultRaycastLayers;

        /// <summary>How far above the agent's origin the ray begins. It is not used in 2D.</summary>
        [Tooltip("How far above the agent's origin the ray begins. It is not used in 2D.")]
        public float eyeHeight = 1.6f;

        /// <summary>How far above the target's position the ray ends. It is not used in 2D.</summary>
        [Tooltip("How far above the target's position the ray ends. It is not used in 2D.")]
        public float targetHeight = 1;

        static readonly List<Memory> Watchers = new();

        (Agent agent, string kind, string field)? attached;
        bool is2D;

        internal void Attach(Agent agent, bool isWorld2D)
        {
            is2D = isWorld2D;
            if (!enabled) return;
            AppetiteWorld.Crowd.NameChecker.Add($"{kind}.{field}", Native.Sort.Field, $"The AppetiteLineOfSight of {name}");
            if (hiddenFrom != "" && !agent.Brain.Kinds.Any(other => other.Name == hiddenFrom && other.Forget != null))
            {
                Debug.LogWarning(ConsoleText.Plain(
                    $"The AppetiteLineOfSight of {name} has no effect yet: its Hidden From must be a kind with `sight` or `forget`, and `{hiddenFrom}` is not"), this);
                return;
            }
            agent.SetSensor(kind, field, target => (hiddenFrom == "" ? IsInView(target) : IsHidden(agent)) ? 1 : 0);
            attached = (agent, kind, field);
        }

        internal void Detach()
        {
            if (attached is { } old) old.agent.SetSensor(old.kind, old.field, null);
            attached = null;
        }

        /// <summary>A target with no position is at distance 0, so nothing can hide it.</summary>
        bool IsInView(Target target) => Crowd.AskedPosition is not { } place || IsClear(transform.position, place.ToUnity(), target.Item);

        /// <summary>The rays run from where the agent believes the others' eyes to be.</summary>
        bool IsHidden(Agent agent)
        {
            var place = Crowd.AskedPosition?.ToUnity() ?? transform.position;
            agent.GetMemories(hiddenFrom, Watchers);
            var isHidden = true;
            foreach (var watcher in Watchers)
                isHidden = isHidden && (watcher.Position is not { } eyes || !IsClear(eyes.ToUnity(), place, watcher.Item));
            Watchers.Clear();
            return isHidden;
        }

        bool IsClear(Vector3 from, Vector3 to, object? other)
        {
            var body = Run.ObjectOf(other);
            var ends = (transform, body != null ? body.transform : null);
            return is2D
                ? Rays.IsClear2D(from, to, obstacles, ends)
                : Rays.IsClear(from + Vector3.up * eyeHeight, to + Vector3.up * targetHeight, obstacles, ends);
        }

        void OnEnable() => GetComponent<AppetiteAgent>().Refresh();

        void OnDisable() => Detach();

        void OnValidate() => AppetiteWorld.RefreshAll();
    }
}
