#nullable enable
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

        /// <summary>The layers that block sight. Triggers never do, nor the agent's and the target's own colliders.</summary>
        [Tooltip("The layers that block sight. Triggers never do, nor the agent's and the target's own colliders.")]
        public LayerMask obstacles = Physics.DefaultRaycastLayers;

        /// <summary>How far above the agent's origin the ray begins. It is not used in 2D.</summary>
        [Tooltip("How far above the agent's origin the ray begins. It is not used in 2D.")]
        public float eyeHeight = 1.6f;

        /// <summary>How far above the target's position the ray ends. It is not used in 2D.</summary>
        [Tooltip("How far above the target's position the ray ends. It is not used in 2D.")]
        public float targetHeight = 1;

        (Agent agent, string kind, string field)? attached;
        bool is2D;

        internal void Attach(Agent agent, bool isWorld2D)
        {
            is2D = isWorld2D;
            if (!enabled) return;
            AppetiteWorld.Crowd.NameChecker.Add($"{kind}.{field}", Native.Sort.Field, $"The AppetiteLineOfSight of {name}");
            agent.SetSensor(kind, field, target => IsInView(target) ? 1 : 0);
            attached = (agent, kind, field);
        }

        internal void Detach()
        {
            if (attached is { } old) old.agent.SetSensor(old.kind, old.field, null);
            attached = null;
        }

        /// <summary>A target with no position is at distance 0, so nothing can hide it.</summary>
        bool IsInView(Target target)
        {
            if (Crowd.AskedPosition?.ToUnity() is not Vector3 place) return true;
            var body = Run.ObjectOf(target.Item);
            var ends = (transform, body != null ? body.transform : null);
            return is2D
                ? Rays.IsClear2D(transform.position, place, obstacles, ends)
                : Rays.IsClear(transform.position + Vector3.up * eyeHeight, place + Vector3.up * targetHeight, obstacles, ends);
        }

        void OnEnable() => GetComponent<AppetiteAgent>().Refresh();

        void OnDisable() => Detach();

        void OnValidate() => AppetiteWorld.RefreshAll();
    }
}
