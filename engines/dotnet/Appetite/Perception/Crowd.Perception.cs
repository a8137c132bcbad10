#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using static Appetite.Native;

namespace Appetite
{
    // What agents hear, the objects that they remember, and the points of grids.
    public sealed unsafe partial class Crowd
    {
        // A memory lasts for seconds, so asking in every tick whether it is gone would be a waste.
        private const int TicksBetweenSweeps = 32;

        // Snapshots keep it, since it decides when an object gives up its id.
        private int ticksSinceSweep;
        private Native.Memory[] memories = Array.Empty<Native.Memory>();

        /// <summary>Wakes each agent in earshot, and gives it a memory of an object or adds to the one that it has.</summary>
        /// <remarks>Agents hear from where they were last read.</remarks>
        /// <param name="kind">A kind that some brain gives <c>forget</c> or <c>sight</c>.</param>
        /// <param name="item">What is heard: a target's object, or any other. Stimuli with the same item add to the same memory.</param>
        /// <param name="position">Where it is heard to be.</param>
        /// <param name="radius">It reaches this far, times an agent's <c>hearing</c>.</param>
        /// <param name="awareness">How much each hearer gains: above 0, and at most 1.</param>
        /// <param name="fields">Values for each hearer's memory, which <c>hearing</c> can read too.</param>
        /// <param name="id">A stable id, for saves.</param>
        public void Emit(
            string kind, object item, Vector3 position, float radius, float awareness = 1, IReadOnlyDictionary<string, float>? fields = null, ulong? id = null)
        {
            var handle = CommandHandle;
            int count = fields?.Count ?? 0;
            uint* names = stackalloc uint[count];
            float* values = stackalloc float[count];
            Names.Flatten(fields, names, values);
            var stimulus = Sized<Stimulus>();
            stimulus.Kind = Names[kind];
            stimulus.Id = Identify(KindOf(kind), item ?? throw new ArgumentNullException(nameof(item)), id).Id;
            (stimulus.Position, stimulus.Radius) = (position, radius);
            (stimulus.HasAwareness, stimulus.Awareness) = (Flag(true), awareness);
            stimulus.Fields = names;
            stimulus.Values = values;
            stimulus.FieldCount = count;
            Check(appetite_crowd_emit(handle, stimulus));
        }

        /// <summary>The id of the point of a grid that is nearest to a position. Null beyond the grid's last point.</summary>
        public ulong? GetNearestPoint(string kind, Vector3 position)
        {
            Check(appetite_crowd_nearest_point(CommandHandle, Names[kind], position.X, position.Y, position.Z, out ulong point));
            return OptionalId(point);
        }

        /// <summary>Where a point of a grid is, with <paramref name="height"/> as the coordinate that is off its plane. Null if the id is no point's.</summary>
        public Vector3? GetPointPosition(string kind, ulong point, float height = 0)
        {
            var position = Sized<Native.Vector>();
            Check(appetite_crowd_point_position(CommandHandle, Names[kind], point, height, ref position));
            return OptionalPoint(position.Exists, position.Xyz);
        }

        internal ExplainedSight ExplainSight(Handle handle, Agent agent, string kind, ulong id)
        {
            using (BeginSensing())
            {
                agent.CacheForSensors();
                using var userData = new UserData(this);
                Native.ExplainedSight sight = default;
                Check(appetite_crowd_explain_sight(handle, agent.Id, Names[kind], id, Callback, userData.Pointer, ref sight));
                return new ExplainedSight(sight, ItemOf);
            }
        }

        /// <summary>With no handle, it asks the sense that is being answered. The span lasts until the next call.</summary>
        internal ReadOnlySpan<Native.Memory> ReadMemories(Handle? handle, ulong agent, Kind kind)
        {
            while (true)
            {
                fixed (Native.Memory* first = memories)
                {
                    var status = handle is null
                        ? appetite_sense_memories(kind.Utf8Name, first, memories.Length, out nint count)
                        : appetite_crowd_memories(handle, agent, kind.Number, first, memories.Length, out count);
                    if (status != Status.ShortBuffer)
                    {
                        Check(status);
                        return memories.AsSpan(0, (int)count);
                    }
                    memories = new Native.Memory[count * 2];
                }
            }
        }

        /// <summary>Lets go of the objects that were kept only for memories, once those have faded.</summary>
        private void SweepRemembered()
        {
            ticksSinceSweep = (ticksSinceSweep + 1) % TicksBetweenSweeps;
            if (ticksSinceSweep != 0 || Handle.IsClosed)
            {
                return;
            }
            foreach (var kind in kinds.Values)
            {
                kind.ForgetLingering(Handle);
            }
        }
    }
}
