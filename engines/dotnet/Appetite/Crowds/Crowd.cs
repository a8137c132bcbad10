#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>Brains, agents and targets that are ticked together. It serves one thread at a time.</summary>
    /// <example><code>
    /// using var crowd = new Crowd();
    /// crowd.Spawn(crowd.LoadBrain("villager.toml"), new Villager());
    /// crowd.AddTarget("inn", "The Green Dragon");
    /// crowd.Tick(0.1);
    /// </code></example>
    public sealed unsafe partial class Crowd : IDisposable
    {
        private readonly Dictionary<ulong, Agent> agents = new();
        private readonly Dictionary<object, Agent> agentsByActor = new(ItemComparer.Instance);
        // In order of spawning, so that updates repeat. Removed ones are dropped at the next tick.
        private readonly List<Agent> spawnOrder = new();
        // Agents and targets are numbered by the same counter, since an agent can be a target.
        private ulong lastId;
        private Handle? threads;

        /// <summary>An empty crowd. The seed decides the draws of brains that have <c>variety</c>.</summary>
        public Crowd(ulong seed = 0)
        {
            CheckLibrary();
            Check(appetite_crowd_new(seed, out var pointer));
            Handle = new Handle(pointer, crowd => appetite_crowd_free(crowd));
            Names = new Names(Handle);
        }

        /// <summary>Receives what handlers and sensors throw, and the mistakes in edited brains. The default writes to standard error.</summary>
        public Action<Exception> Log { get; set; } = error => Console.Error.WriteLine(error);

        /// <summary>Receives one warning for each sensor's name that no brain declares. The default writes to standard error.</summary>
        public Action<string> Warn { get; set; } = warning => Console.Error.WriteLine(warning);

        /// <summary>A copy of the list of agents, oldest first.</summary>
        public IReadOnlyList<Agent> Agents => spawnOrder.Where(agent => agent.IsAlive).ToArray();

        /// <summary>The C ABI's <c>AppetiteCrowd *</c>, to pass to a native library of your own. The crowd owns it: do not dispose of it.</summary>
        public System.Runtime.InteropServices.SafeHandle NativeHandle => Handle;

        internal Handle Handle { get; }

        internal Names Names { get; }

        internal int Count => agents.Count;

        /// <summary>The native crowd, for a command. Throws inside a sensor.</summary>
        internal Handle CommandHandle =>
            Handle.IsClosed ? throw new ObjectDisposedException(nameof(Crowd))
            : IsSensing ? throw new AppetiteException(Status.Busy, "a sensor runs inside the tick, so it can give no command: do this in a handler")
            : Handle;

        /// <summary>Adds an agent.</summary>
        /// <param name="brain">The name of one of the crowd's brains.</param>
        /// <param name="actor">
        /// The game's object. The agent uses its <see cref="SenseAttribute"/> members, and its
        /// <see cref="IPositioned"/>, <see cref="IFacing"/> and <see cref="IActionHandler"/> if it has them.
        /// </param>
        /// <param name="id">A stable id, for saves. By default agents and targets are numbered in order of creation.</param>
        public Agent Spawn(string brain, object? actor = null, ulong? id = null)
        {
            var handle = CommandHandle;
            var agent = new Agent(this, id ?? NextId());
            agent.Attach(actor);
            Check(appetite_crowd_spawn(handle, agent.Id, Names[brain]));
            agent.LoadedBrain = brains[brain];
            Register(agent);
            OnSpawned(agent);
            FinishCommand();
            return agent;
        }

        /// <summary>The agent that has this id.</summary>
        public Agent? FindAgent(ulong id) => agents.GetValueOrDefault(id);

        /// <summary>The agent that has this actor: the first, if there are several.</summary>
        public Agent? AgentOf(object actor) => agentsByActor.GetValueOrDefault(actor);

        /// <summary>Writes an input that is declared <c>shared</c>.</summary>
        public void SetShared(string input, float value) => Check(appetite_crowd_set_shared(CommandHandle, Names[input], value));

        /// <summary>Writes a shared input by the name of one of its <c>values</c>.</summary>
        public void SetShared(string input, string value) => Check(appetite_crowd_set_shared_named(CommandHandle, Names[input], Utf8(value)));

        /// <summary>Writes a shared input by an enum member's name: <c>HeavyRain</c> is <c>heavy_rain</c>.</summary>
        public void SetShared(string input, Enum value) => SetShared(input, EnumNames.Of(value));

        /// <summary>A shared input as it was last written, or its default.</summary>
        public float GetShared(string input)
        {
            Check(appetite_crowd_get(Handle, None, Names[input], out float value));
            return value;
        }

        /// <summary>Sets the seed for later draws.</summary>
        public void SetSeed(ulong seed) => Check(appetite_crowd_set_seed(CommandHandle, seed));

        /// <summary>Spreads ticks over this many threads, or with 0 one for each core. Handlers and sensors still run on the calling thread.</summary>
        public void UseThreads(int count)
        {
            _ = CommandHandle;
            Check(appetite_threads_new(count >= 0 ? count : throw new ArgumentOutOfRangeException(nameof(count)), out var pointer));
            threads?.Dispose();
            threads = new Handle(pointer, appetite_threads_free);
        }

        /// <summary>Disposes of every agent, so that each action ends, and frees the crowd.</summary>
        public void Dispose()
        {
            // A handler of an action's end may spawn agents, or dispose of the crowd itself.
            foreach (var agent in Agents)
            {
                agent.Dispose();
            }
            if (Handle.IsClosed)
            {
                return;
            }
            CommandHandle.Dispose();
            Clear();
            threads?.Dispose();
            files.ForEach(file => file.Dispose());
            brains.Values.ToList().ForEach(loaded => loaded.Brain.Dispose());
            IsRecording = false;
        }

        internal Agent[] AgentsOf(ulong[] ids, nint count) => ReadArray(count, index => agents[ids[index]]);

        internal void OnDespawned(Agent agent)
        {
            TakeEvents();
            Unregister(agent);
            foreach (var kind in kinds.Values)
            {
                if (kind.IsAgents && kind.Find(agent.Id) is { } identity)
                {
                    identity.Shared?.Unregister();
                    identity.UnregisterGoals();
                }
            }
            Deliver();
        }

        /// <summary>Follows the native crowd, which has removed the memories of an earlier agent of this id.</summary>
        private void OnSpawned(Agent agent)
        {
            foreach (var kind in kinds.Values)
            {
                if (kind is { IsAgents: true, IsRemembered: true } && kind.Find(agent.Id) is { Goals: { } goals })
                {
                    goals.Where(goal => goal.IsMemory).ToList().ForEach(goal => goal.Unregister());
                }
            }
        }

        private void Register(Agent agent)
        {
            agent.IsAlive = true;
            agents.Add(agent.Id, agent);
            spawnOrder.Add(agent);
            if (agent.Actor is not null)
            {
                agentsByActor.TryAdd(agent.Actor, agent);
            }
        }

        private void Unregister(Agent agent)
        {
            agent.IsAlive = false;
            agent.SetRun(null);
            agent.SyncOrderedTargets();
            agents.Remove(agent.Id);
            agent.Goals.Values.ToList().ForEach(goal => goal.Unregister());
            if (agent.Actor is not null && AgentOf(agent.Actor) == agent)
            {
                agentsByActor.Remove(agent.Actor);
            }
        }

        /// <summary>Forgets every agent and target, with no event.</summary>
        private void Clear()
        {
            spawnOrder.FindAll(agent => agent.IsAlive).ForEach(Unregister);
            spawnOrder.Clear();
            targets.FindAll(target => target.IsRegistered).ForEach(target => target.Unregister());
            DropRemovedTargets();
            foreach (var kind in kinds.Values)
            {
                kind.Clear();
            }
        }

        private ulong NextId()
        {
            do
            {
                lastId++;
            }
            while (agents.ContainsKey(lastId) || IsTargetId(lastId));
            return lastId;
        }
    }
}
