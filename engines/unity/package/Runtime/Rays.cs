#nullable enable
using UnityEngine;

namespace Appetite
{
    /// <summary>Whether a line is free of colliders, but for those of the objects at its two ends and their children. It makes no garbage.</summary>
    internal static class Rays
    {
        static RaycastHit[] hits = new RaycastHit[8];

        public static bool IsClear(Vector3 from, Vector3 to, LayerMask obstacles, (Transform, Transform?) ends)
        {
            var way = to - from;
            if (way.magnitude == 0) return true;
            while (true)
            {
                var count = Physics.RaycastNonAlloc(from, way, hits, way.magnitude, obstacles, QueryTriggerInteraction.Ignore);
                for (var index = 0; index < count; index++)
                    if (Blocks(hits[index].collider, ends)) return false;
                if (count < hits.Length) return true;
                // A full buffer holds any of the hits, so the one that blocks may be missing.
                hits = new RaycastHit[2 * hits.Length];
            }
        }

#if APPETITE_PHYSICS_2D
        static readonly System.Collections.Generic.List<RaycastHit2D> Hits2D = new();

        public static bool HasCollider2D(GameObject body) => body.GetComponent<Collider2D>() != null;

        public static bool IsClear2D(Vector3 from, Vector3 to, LayerMask obstacles, (Transform, Transform?) ends)
        {
            var filter = new ContactFilter2D { useTriggers = false };
            filter.SetLayerMask(obstacles);
            var count = Physics2D.Linecast(from, to, filter, Hits2D);
            for (var index = 0; index < count; index++)
                if (Blocks(Hits2D[index].collider, ends)) return false;
            return true;
        }
#else
        // A project without the 2D physics module has no 2D colliders.
        public static bool HasCollider2D(GameObject body) => false;

        public static bool IsClear2D(Vector3 from, Vector3 to, LayerMask obstacles, (Transform, Transform?) ends) => true;
#endif

        static bool Blocks(Component collider, (Transform looker, Transform? target) ends) =>
            !collider.transform.IsChildOf(ends.looker) && (ends.target == null || !collider.transform.IsChildOf(ends.target));
    }
}
