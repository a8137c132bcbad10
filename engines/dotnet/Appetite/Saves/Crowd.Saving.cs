#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Appetite.Native;

namespace Appetite
{
    // Saves, snapshots and recordings.
    public sealed unsafe partial class Crowd
    {
        // The ids of the last load's targets and goals, which no new object may take. Snapshots share the set, so a load replaces it.
        private HashSet<ulong> savedIds = new();

        /// <summary>Whether the crowd is being recorded.</summary>
        public bool IsRecording { get; private set; }

        /// <summary>Saves the crowd's seed, shared inputs, agents and targets. The game's objects are the game's to save.</summary>
        public Save Save()
        {
            Check(appetite_crowd_save(CommandHandle, out var save));
            return new Save(save);
        }

        /// <summary>
        /// Ends every action, and takes what a save holds. Agents and targets are matched by id, and those that the save
        /// lacks are removed. Each saved action then starts again, with <see cref="Run.IsResumed"/>.
        /// </summary>
        /// <param name="save">The crowd needs each brain that a saved agent has.</param>
        /// <param name="actorOf">Gives the actor for a saved agent that the game has not spawned, by its id.</param>
        /// <param name="dropsUnknownTargets">Whether a saved target or goal that the game has not added is removed. Otherwise it stays, with no object, as memories and points always do.</param>
        public void Load(Save save, Func<ulong, object?>? actorOf = null, bool dropsUnknownTargets = false)
        {
            Check(appetite_crowd_load(CommandHandle, save.Handle));
            ulong[] saved = ReadList((ulong* ids, nint capacity, out nint count) => appetite_crowd_agents(Handle, ids, capacity, out count));
            savedIds = new();
            FieldValues.IsStale = true;
            foreach (string kind in brains.Values.SelectMany(loaded => loaded.Brain.Kinds, (_, kind) => kind.Name).Distinct())
            {
                LoadTargets(KindOf(kind), saved, dropsUnknownTargets);
            }
            foreach (ulong id in saved)
            {
                if (!agents.ContainsKey(id))
                {
                    var agent = new Agent(this, id);
                    // The load is half done, so `actorOf` may neither give a command nor stop the load by throwing.
                    CallAsSensor(agent, agent => agent.Attach(actorOf?.Invoke(id)));
                    Register(agent);
                }
                agents[id].Sync();
            }
            targets.FindAll(target => target.IsSetAside || (target.IsAlive && !target.Sync())).ForEach(target => target.Unregister());
            TakeEvents();
            agents.Keys.Except(saved).ToList().ForEach(id => Unregister(agents[id]));
            Deliver();
        }

        /// <summary>Copies the crowd, for rollback. Pass an older snapshot to reuse its buffers.</summary>
        public Snapshot Snapshot(Snapshot? reuse = null)
        {
            RefuseInHandler("take a snapshot of");
            var snapshot = reuse ?? new Snapshot();
            Check(appetite_crowd_snapshot(Handle, snapshot.Handle));
            snapshot.Reset(this, lastId, ticksSinceSweep, savedIds);
            snapshot.Brains.AddRange(brains.Values);
            snapshot.Pending.AddRange(pending);
            snapshot.Agents.AddRange(spawnOrder.Where(agent => agent.IsAlive).Select(agent => (agent, agent.Run)));
            // Memories may keep an item's old id. Its present id comes last, so that a restore gives it that one.
            snapshot.Identities.AddRange(kinds.Values.SelectMany(kind => kind.Identities)
                .OrderBy(identity => identity.Item is not null && identity.Kind.Find(identity.Item) == identity)
                .Select(identity => (identity, identity.Item, identity.FormerPayload)));
            snapshot.Targets.AddRange(targets.Where(target => target.IsRegistered).Select(target => (target, target.OwnPayload, target.IsSetAside)));
            return snapshot;
        }

        /// <summary>Goes back to a snapshot of this crowd, with no event. Agents and targets are alive again as they were then.</summary>
        public void Restore(Snapshot snapshot)
        {
            RefuseInHandler("restore");
            if (snapshot.Crowd != this)
            {
                throw new AppetiteException(Status.Refused, "the snapshot is of another crowd");
            }
            Check(appetite_crowd_restore(Handle, snapshot.Handle));
            Clear();
            lastId = snapshot.LastId;
            ticksSinceSweep = snapshot.TicksSinceSweep;
            savedIds = snapshot.SavedIds;
            invalidCount = 0;
            brains.Clear();
            snapshot.Brains.ForEach(loaded => brains.Add(loaded.Brain.Name, loaded));
            files.RemoveAll(file => !HasBrain(file.Name));
            RefreshKinds();
            pending.Clear();
            snapshot.Pending.ForEach(pending.Enqueue);
            foreach (var (identity, item, formerPayload) in snapshot.Identities)
            {
                identity.Kind.Add(identity, item).FormerPayload = formerPayload;
            }
            foreach (var (agent, run) in snapshot.Agents)
            {
                Register(agent);
                agent.SetRun(run);
                agent.Sync();
            }
            foreach (var (target, payload, isSetAside) in snapshot.Targets)
            {
                target.Register();
                target.IsSetAside = isSetAside;
                target.Sync();
                target.Payload = payload;
            }
        }

        /// <summary>A hash of the crowd's state, for a lockstep game to detect a desync with. Hashing takes about as long as saving.</summary>
        public ulong StateHash()
        {
            Check(appetite_crowd_state_hash(CommandHandle, out ulong hash));
            return hash;
        }

        /// <summary>Records the crowd to a file from now on, for <c>appetite replay</c>.</summary>
        public void StartRecording(string path)
        {
            Check(appetite_crowd_start_recording(CommandHandle, Utf8(path)));
            IsRecording = true;
        }

        /// <summary>Finishes the recording, if there is one, and throws if not all of it was written.</summary>
        public void StopRecording() => Check(EndRecording());

        private Status EndRecording()
        {
            var status = appetite_crowd_stop_recording(CommandHandle);
            IsRecording = false;
            return status;
        }

        private void LoadTargets(Kind kind, ulong[] savedAgents, bool dropsUnknown)
        {
            // Neither a point nor a memory needs an object.
            dropsUnknown &= !kind.IsGrid;
            foreach (ulong id in savedAgents.SelectMany(agent => GoalIds(Handle, agent, kind.Name)))
            {
                savedIds.Add(id);
                if (dropsUnknown && !kind.IsRemembered && kind.Find(id) is not { IsInUse: true })
                {
                    Check(appetite_crowd_remove_goals_on(Handle, kind.Number, id));
                }
            }
            foreach (ulong id in TargetIds(Handle, None, kind.Name))
            {
                savedIds.Add(id);
                if (dropsUnknown && kind.Find(id)?.Shared is null)
                {
                    Check(appetite_crowd_remove_target(Handle, kind.Number, id));
                }
            }
        }
    }
}
