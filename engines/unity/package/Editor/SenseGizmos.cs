#nullable enable
using System;
using UnityEditor;
using UnityEngine;

namespace Appetite
{
    /// <summary>In play mode, draws a selected agent's cones, and where it believes its targets to be.</summary>
    /// <remarks>A memory's ball is red if the target is seen and otherwise yellow, and grows with awareness.</remarks>
    internal static class SenseGizmos
    {
        const float DegreesPerLine = 10;

        [DrawGizmo(GizmoType.Selected)]
        internal static void Draw(AppetiteAgent component, GizmoType state)
        {
            if (!Application.isPlaying || component.Agent is not Agent agent) return;
            var origin = component.transform.position;
            var axis = component.Is2D ? Vector3.forward : Vector3.up;
            // An agent with no facing sees all round.
            var hasFacing = agent.Facing != System.Numerics.Vector3.Zero;
            var facing = hasFacing ? agent.Facing.ToUnity().normalized : Vector3.right;
            foreach (var kind in agent.Brain.Kinds)
            {
                if (kind.Sight is { } sight && agent.GetSightRange(kind.Name) is float range && range > 0 && float.IsFinite(range))
                {
                    Gizmos.color = Color.cyan;
                    DrawSector(origin, facing * range, axis, hasFacing ? sight.Angle : 360);
                    if (sight.Near > 0) DrawSector(origin, facing * Math.Min(sight.Near, range), axis, 360);
                }
                if (kind.Forget == null) continue;
                foreach (var memory in agent.GetMemories(kind.Name)) DrawMemory(origin, memory);
            }
        }

        static void DrawSector(Vector3 origin, Vector3 middle, Vector3 axis, float degrees)
        {
            var lines = (int)Math.Ceiling(degrees / DegreesPerLine) + 1;
            Vector3 Rim(int index) => origin + Quaternion.AngleAxis(degrees * ((float)index / lines - .5f), axis) * middle;
            for (var index = 0; index < lines; index++) Gizmos.DrawLine(Rim(index), Rim(index + 1));
            if (degrees >= 360) return;
            Gizmos.DrawLine(origin, Rim(0));
            Gizmos.DrawLine(origin, Rim(lines));
        }

        static void DrawMemory(Vector3 origin, Memory memory)
        {
            if (memory.Position?.ToUnity() is not Vector3 place) return;
            Gizmos.color = memory.IsSeen ? Color.red : Color.yellow;
            Gizmos.DrawLine(origin, place);
            Gizmos.DrawWireSphere(place, .1f + .4f * memory.Awareness);
        }
    }
}
