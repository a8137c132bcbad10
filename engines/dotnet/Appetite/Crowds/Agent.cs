#nullable enable
using System;
using System.Linq;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>One decider in a crowd. A command that is refused throws <see cref="AppetiteException"/>.</summary>
    public sealed partial class Agent : IDisposable
    {
        internal Agent(Crowd crowd, ulong id)
        {
            Crowd = crowd;
            Id = id;
        }

        /// <summary>The crowd that the agent was spawned in.</summary>
        public Crowd Crowd { get; }

        /// <summary>Names the agent in saves and recordings.</summary>
        public ulong Id { get; }

        /// <summary>The game's object.</summary>
        public object? Actor { get; private set; }

        /// <summary>Whether the agent is in the crowd.</summary>
        public bool IsAlive { get; internal set; }

        /// <summary>The agent's brain, which the crowd owns.</summary>
        public Brain Brain => LoadedBrain.Brain;

        /// <summary>What the agent is doing, or null if it is idle.</summary>
        public Run? Run { get; private set; }

        /// <summary>Whether the running action cannot be interrupted. The game's lock goes when the action ends.</summary>
        public bool IsLocked
        {
            get => Info.IsLocked != 0;
            set => Check(appetite_crowd_lock(CommandHandle, Id, Flag(value)));
        }

        /// <summary>Whether the agent's clock, turns and updates are stopped. A paused agent keeps its action and its claims.</summary>
        public bool IsPaused
        {
            get => isPaused;
            set
            {
                Check(appetite_crowd_pause(CommandHandle, Id, Flag(value)));
                isPaused = value;
            }
        }

        /// <summary>Whether the agent is carrying out an order.</summary>
        public bool IsOrdered => Info.IsOrdered != 0;

        /// <summary>Where the current step is in the current brain.</summary>
        internal int StepIndex { get; set; }

        /// <summary>Set as the agent joins the crowd.</summary>
        internal LoadedBrain LoadedBrain { get; set; } = null!;

        /// <summary>The array is replaced at each change, so that a handler may add or remove handlers.</summary>
        internal IActionHandler[] Handlers { get; private set; } = Array.Empty<IActionHandler>();

        private Handle CommandHandle => IsAlive ? Crowd.CommandHandle : throw new ObjectDisposedException(nameof(Agent));

        /// <summary>Has a handler perform the agent's actions. An actor that is a handler is added already.</summary>
        public void AddHandler(IActionHandler handler) => Handlers = Handlers.Union(new[] { handler }).ToArray();

        /// <summary>Stops calling a handler.</summary>
        public void RemoveHandler(IActionHandler handler) => Handlers = Handlers.Where(other => other != handler).ToArray();

        /// <summary>Starts an option, even a blocked one, in place of all other orders. The agent makes no choices until the option ends.</summary>
        public void Order(string action, object? target = null) =>
            FinishOrderCommand(appetite_crowd_order(CommandHandle, Id, Crowd.Names[action], TargetIdFor(action, target)));

        /// <summary>Keeps the agent from starting an option for a while, or with no target the whole action. A running action goes on.</summary>
        public void Bar(string action, double seconds, object? target = null) =>
            Check(appetite_crowd_bar(CommandHandle, Id, Crowd.Names[action], TargetIdFor(action, target), seconds));

        /// <summary>Lifts the agent's bars and forgets its failures: all of them, those of a kind, or those on one target.</summary>
        public void Unbar(string? kind = null, object? target = null) => Crowd.Unbar(CommandHandle, Id, kind, target);

        /// <summary>Forgets the last use of an action, and wakes the agent.</summary>
        public void ResetCooldown(string action) => Check(appetite_crowd_reset_cooldown(CommandHandle, Id, Crowd.Names[action]));

        /// <summary>Stops the running option, if there is one, or ends its exit step. The agent may well choose the same option again.</summary>
        public void Cancel() => Crowd.FinishCommand(appetite_crowd_cancel(CommandHandle, Id));

        /// <summary>Takes a place on a further target until the running option ends, as a hauler reserves a shelf.</summary>
        public void Claim(string kind, object target) =>
            Check(appetite_crowd_claim(CommandHandle, Id, Crowd.Names[kind], Crowd.IdOf(kind, target)));

        /// <summary>Gives the agent a turn in the next tick, ahead of any queue.</summary>
        public void Wake() => Check(appetite_crowd_wake(CommandHandle, Id));

        /// <summary>Moves the agent to another brain of the crowd.</summary>
        public void Swap(string brain)
        {
            Check(appetite_crowd_swap(CommandHandle, Id, Crowd.Names[brain]));
            Sync();
            Crowd.FinishCommand();
        }

        /// <summary>Sets the agent's switch for an action or a group, and wakes the agent.</summary>
        public void SetEnabled(string name, bool isOn) => Check(appetite_crowd_enable(CommandHandle, Id, Crowd.Names[name], Flag(isOn)));

        /// <summary>Whether the agent's switch for an action or a group is on.</summary>
        public bool IsEnabled(string name)
        {
            Check(appetite_crowd_is_enabled(CommandHandle, Id, Crowd.Names[name], out byte isOn));
            return isOn != 0;
        }

        /// <summary>What the agent would choose now, and why. Inputs are as they were last read, but lazy values are fetched.</summary>
        public Explanation Explain() => Crowd.Explain(CommandHandle, this);

        /// <summary>Ends the running action, and removes the agent with its goals.</summary>
        public void Dispose()
        {
            if (IsAlive)
            {
                Check(appetite_crowd_despawn(CommandHandle, Id));
                Crowd.OnDespawned(this);
            }
        }

        internal void Finish(ulong ticket, Outcome outcome) => Crowd.FinishCommand(appetite_crowd_finish(CommandHandle, Id, ticket, outcome, out _));

        /// <summary>Records what the agent is doing. A run keeps its target's id in use.</summary>
        internal void SetRun(Run? run)
        {
            if (run?.TargetRecord?.Identity is { } next)
            {
                next.Uses++;
            }
            if (Run?.TargetRecord?.Identity is { } previous)
            {
                previous.Kind.Release(previous);
            }
            Run = run;
            runTargetPosition = run?.FirstPosition;
        }

        private ulong TargetIdFor(string action, object? target)
        {
            // If the action is unknown or takes no target, the crowd says so whatever the id is.
            string? kind = LoadedBrain.Actions.TryGetValue(action, out var info) ? info.Kind : null;
            return target is null ? None : kind is null ? 0 : Crowd.IdOf(kind, target);
        }
    }
}
