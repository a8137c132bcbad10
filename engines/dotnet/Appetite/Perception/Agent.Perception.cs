#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using static Appetite.Native;

namespace Appetite
{
    // An agent's facing, its sight and its memories.
    public sealed unsafe partial class Agent
    {
        private Vector3 facing;
        // Kept for a sensor, and for when the memory is gone.
        private Vector3? runTargetPosition;

        /// <summary>The direction that was last written or read, or zero before the first. It can have any length but 0.</summary>
        public Vector3 Facing
        {
            get => facing;
            set => Turn(CommandHandle, value);
        }

        /// <summary>Gives the facing whenever the agent is due, if its brain <see cref="Brain.UsesFacing"/>. Zero leaves it as it was.</summary>
        public Func<Vector3>? FacingSource { get; set; }

        /// <summary>A shout: passes the agent's memory of a target on to those in earshot who know less. With no such memory, nothing happens.</summary>
        public void Tell(string kind, object target, float radius) =>
            // The crowd checks the kind and the radius even for an object that nobody knows, whose id can be any that is unused.
            Tell(Crowd.KindOf(kind), Crowd.FindId(kind, target) ?? None - 1, radius);

        /// <summary>What the agent remembers of a target, or null if nothing.</summary>
        public Memory? GetMemory(string kind, object target) => MemoryOf(Crowd.KindOf(kind), Crowd.FindId(kind, target) ?? None);

        /// <summary>The agent's memories of a kind, by id. A sensor of one of the agent's lazy values may ask too.</summary>
        public IReadOnlyList<Memory> GetMemories(string kind)
        {
            var memories = new List<Memory>();
            GetMemories(kind, memories);
            return memories;
        }

        /// <summary>The same, into a list whose contents are replaced, which makes no garbage.</summary>
        public void GetMemories(string kind, List<Memory> memories)
        {
            var table = Crowd.KindOf(kind);
            memories.Clear();
            foreach (var memory in Crowd.ReadMemories(Crowd.Asker == this ? null : CommandHandle, Id, table))
            {
                memories.Add(new Memory(memory, table.Find(memory.Target)?.Item));
            }
        }

        /// <summary>How far the agent sees a kind now, or null if its brain gives the kind no <c>sight</c>. The cone is <see cref="KindInfo.Sight"/>.</summary>
        public float? GetSightRange(string kind)
        {
            var cone = Sized<Cone>();
            Check(appetite_crowd_cone(CommandHandle, Id, Crowd.Names[kind], ref cone));
            return cone.HasSight != 0 ? cone.Range : null;
        }

        /// <summary>Whether the agent would see a shared target if it looked now, and why not. Lazy values are fetched.</summary>
        public ExplainedSight ExplainSight(string kind, object target) => Crowd.ExplainSight(CommandHandle, this, kind, Crowd.IdOf(kind, target));

        internal void Tell(Kind kind, ulong id, float radius) => Check(appetite_crowd_tell(CommandHandle, Id, kind.Number, id, radius));

        internal Memory? MemoryOf(Kind kind, ulong id)
        {
            Native.Memory memory = default;
            Check(appetite_crowd_memory(QueryHandle, Id, kind.Number, id, ref memory));
            return memory.Target == None ? null : new Memory(memory, kind.Find(id)?.Item);
        }

        internal bool Remembers(TargetIdentity identity) => IsAlive && MemoryOf(identity.Kind, identity.Id) is not null;

        /// <summary>Where the agent believes a target to be. Null if it does not know, or the native crowd is in a tick and cannot say.</summary>
        internal Vector3? Locate(Kind kind, ulong id) => IsAlive ? Crowd.QueryTarget(Id, kind, id).Position : null;

        /// <summary>Where the agent believes the target of its run to be, or last did.</summary>
        internal Vector3? LocateRunTarget() =>
            Run?.TargetRecord?.Identity is { Kind: { IsLocatedNatively: true } } identity
                ? runTargetPosition = Locate(identity.Kind, identity.Id) ?? runTargetPosition
                : null;

        private void ReadFacing()
        {
            if (Brain.UsesFacing && Crowd.TryRead(FacingSource, out var read) && read != facing && read != Vector3.Zero)
            {
                Turn(Crowd.Handle, read);
            }
        }

        private void SyncFacing()
        {
            var direction = Sized<Native.Vector>();
            Check(appetite_crowd_facing(Crowd.Handle, Id, ref direction));
            facing = direction.Xyz;
        }

        private void Turn(Handle handle, Vector3 to)
        {
            Check(appetite_crowd_set_facing(handle, Id, to.X, to.Y, to.Z));
            facing = to;
        }
    }
}
