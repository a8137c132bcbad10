#nullable enable
using System;
using System.Collections.Generic;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>A copy of a whole crowd in memory, for rollback. It refers to the game's objects, and does not copy them.</summary>
    public sealed class Snapshot : IDisposable
    {
        internal Snapshot()
        {
            Check(appetite_snapshot_new(out var pointer));
            Handle = new Handle(pointer, appetite_snapshot_free);
        }

        internal Handle Handle { get; }

        internal Crowd? Crowd { get; private set; }

        internal ulong LastId { get; private set; }

        internal int TicksSinceSweep { get; private set; }

        internal HashSet<ulong> SavedIds { get; private set; } = new();

        internal List<LoadedBrain> Brains { get; } = new();

        internal List<(Moment, Run, Reason)> Pending { get; } = new();

        internal List<(Agent Agent, Run? Run)> Agents { get; } = new();

        internal List<(TargetIdentity Identity, object? Item, object? FormerPayload)> Identities { get; } = new();

        internal List<(Target Target, object? Payload, bool IsSetAside)> Targets { get; } = new();

        /// <summary>Frees the snapshot.</summary>
        public void Dispose() => Handle.Dispose();

        internal void Reset(Crowd crowd, ulong lastId, int ticksSinceSweep, HashSet<ulong> savedIds)
        {
            Crowd = crowd;
            LastId = lastId;
            TicksSinceSweep = ticksSinceSweep;
            SavedIds = savedIds;
            Brains.Clear();
            Pending.Clear();
            Agents.Clear();
            Identities.Clear();
            Targets.Clear();
        }
    }
}
