// Every collider is a ball, in 2D a disc, of radius 0.5 about its transform.
#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;

namespace UnityEngine
{
    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int intVal) => new() { value = intVal };
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public class Collider : Component
    {
        public bool isTrigger { get; set; }
    }

    public class Collider2D : Behaviour
    {
        public bool isTrigger { get; set; }
    }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
    }

    public struct RaycastHit2D
    {
        public Collider2D collider { get; internal set; }
    }

    public struct ContactFilter2D
    {
        public bool useTriggers, useLayerMask;
        public LayerMask layerMask;

        public void SetLayerMask(LayerMask layerMask) => (this.layerMask, useLayerMask) = (layerMask, true);
    }

    public class Physics
    {
        public const int DefaultRaycastLayers = ~(1 << 2);

        /// <summary>As in Unity, the hits are in no order of distance, and those beyond the buffer are lost.</summary>
        public static int RaycastNonAlloc(
            Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            var hits = Along<Collider>(origin, origin + direction.normalized * maxDistance, layerMask, place => place)
                .Where(collider => !collider.isTrigger || queryTriggerInteraction != QueryTriggerInteraction.Ignore)
                .Take(results.Length).Select(collider => new RaycastHit { collider = collider }).ToArray();
            hits.CopyTo(results, 0);
            return hits.Length;
        }

        internal static IEnumerable<T> Along<T>(Vector3 from, Vector3 to, int layerMask, Func<Vector3, Vector3> project) where T : Component =>
            Engine.Scene.Where(item => item.activeSelf && (layerMask >> item.layer & 1) != 0).SelectMany(item => item.GetComponents<T>()).Where(collider =>
            {
                Vector3 centre = project(collider.transform.position), way = to - from;
                var share = Mathf.Clamp01(Vector3.Dot(centre - from, way) / Vector3.Dot(way, way));
                return Vector3.Distance(from + way * share, centre) <= .5f;
            });
    }

    public class Physics2D
    {
        public static int Linecast(Vector2 start, Vector2 end, ContactFilter2D contactFilter, List<RaycastHit2D> results)
        {
            results.Clear();
            results.AddRange(Physics.Along<Collider2D>(start, end, contactFilter.useLayerMask ? contactFilter.layerMask.value : ~0, place => (Vector2)place)
                .Where(collider => !collider.isTrigger || contactFilter.useTriggers).Select(collider => new RaycastHit2D { collider = collider }));
            return results.Count;
        }
    }
}
