#nullable enable
using System;
using System.Linq;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>One decider in a crowd. A command that is refused throws <see cref="AppetiteException"/>.</summary>
    public sealed partial class Agent : IDisposable
    {
        internal Agent(Crowd crowd, ulong id, string brain) => (Crowd, Id, BrainName) = (crowd, id, brain);

        /// <summary>The crowd that it was spawned in.</summary>
        public Crowd Crowd { get; }

        /// <summary>Names it in saves and recordings.</summary>
        public ulong Id { get; }

        /// <summary>The game's object.</summary>
        public object? Actor { get; private set; }

        /// <summary>Whether it is in the crowd.</summary>
        public bool IsAlive { get; internal set; }

        /// <summary>Its brain, which belongs to the crowd.</summary>
        public Brain Brain => Mind.Brain;

        /// <summary>What it is doing, or null if it is idle.</summary>
        public Run? Run { get; private set; }

        /// <summary>Whether the running action cannot be interrupted. The game's lock goes when the action ends.</summary>
        public bool IsLocked
        {
            get => Info.IsLocked != 0;
            set => Check(appetite_crowd_lock(Living, Id, Flag(value)));
        }

        /// <summary>Whether its clock, turns and updates are stopped. It keeps its action and its claims.</summary>
        public bool IsPaused
        {
            get => isPaused;
            set
            {
                Check(appetite_crowd_pause(Living, Id, Flag(value)));
                isPaused = value;
            }
        }

        /// <summary>Whether it is carrying out an order.</summary>
        public bool IsOrdered => Info.IsOrdered != 0;

        internal string BrainName { get; private set; }

        internal Mind Mind => Crowd.MindOf(BrainName);

        /// <summary>Replaced at each change, so that a handler may add or remove one.</summary>
        internal IActionHandler[] Handlers { get; private set; } = Array.Empty<IActionHandler>();

        private Handle Living => IsAlive ? Crowd.Idle : throw new ObjectDisposedException(nameof(Agent));

        /// <summary>Has a handler perform its actions, as its actor does if that is one.</summary>
        public void AddHandler(IActionHandler handler) => Handlers = Handlers.Union(new[] { handler }).ToArray();

        /// <summary>Stops calling a handler.</summary>
        public void RemoveHandler(IActionHandler handler) => Handlers = Handlers.Where(it => it != handler).ToArray();

        /// <summary>Starts an option, whatever blocks it. The agent makes no choices until it ends.</summary>
        public void Order(string action, object? target = null) =>
            Crowd.Settle(appetite_crowd_order(Living, Id, Crowd.Names[action], TargetIdFor(action, target)));

        /// <summary>Keeps it from starting an option for a while, or with no target the whole action. It ends nothing.</summary>
        public void Bar(string action, double seconds, object? target = null) =>
            Check(appetite_crowd_bar(Living, Id, Crowd.Names[action], TargetIdFor(action, target), seconds));

        /// <summary>Lifts its bars and forgets its failures: all of them, those of a kind, or those on one target.</summary>
        public void Unbar(string? kind = null, object? target = null) => Crowd.Unbar(Living, Id, kind, target);

        /// <summary>Forgets its last use of an action, and wakes it.</summary>
        public void ResetCooldown(string action) => Check(appetite_crowd_reset_cooldown(Living, Id, Crowd.Names[action]));

        /// <summary>Ends the running option, if there is one. It may well be chosen again.</summary>
        public void Cancel() => Crowd.Settle(appetite_crowd_cancel(Living, Id));

        /// <summary>Takes a place on a further target until the running option ends, as a hauler reserves a shelf.</summary>
        public void Claim(string kind, object target) =>
            Check(appetite_crowd_claim(Living, Id, Crowd.Names[kind], Crowd.IdOf(kind, target)));

        /// <summary>Gives it a turn in the next tick, ahead of any queue.</summary>
        public void Wake() => Check(appetite_crowd_wake(Living, Id));

        /// <summary>Moves it to another brain of the crowd.</summary>
        public void Swap(string brain)
        {
            Check(appetite_crowd_swap(Living, Id, Crowd.Names[brain]));
            BrainName = brain;
            Crowd.Settle();
        }

        /// <summary>Sets its switch for an action or a group, and wakes it.</summary>
        public void SetEnabled(string name, bool isOn) => Check(appetite_crowd_enable(Living, Id, Crowd.Names[name], Flag(isOn)));

        /// <summary>Whether its switch for an action or a group is on.</summary>
        public bool IsEnabled(string name)
        {
            Check(appetite_crowd_is_enabled(Living, Id, Crowd.Names[name], out byte isOn));
            return isOn != 0;
        }

        /// <summary>What it would choose now, and why. Its inputs are as they were last read, but lazy values are fetched.</summary>
        public Explanation Explain() => Crowd.Explain(Living, this);

        /// <summary>Ends its action, and removes it with its goals.</summary>
        public void Dispose()
        {
            if (IsAlive)
            {
                Check(appetite_crowd_despawn(Living, Id));
                Crowd.Despawned(this);
            }
        }

        internal void Finish(ulong ticket, Outcome outcome) => Crowd.Settle(appetite_crowd_finish(Living, Id, ticket, outcome, out _));

        /// <summary>Notes what it is doing. A run keeps its target's id in use.</summary>
        internal void Follow(Run? run)
        {
            if (run?.Aim?.Subject is { } taken)
            {
                taken.Uses++;
            }
            if (Run?.Aim?.Subject is { } left)
            {
                left.Kind.Release(left);
            }
            Run = run;
        }

        private ulong TargetIdFor(string action, object? target)
        {
            // If the action is unknown or takes no target, the crowd says so whatever the id is.
            string? kind = Mind.Actions.TryGetValue(action, out var info) ? info.Kind : null;
            return target is null ? None : kind is null ? 0 : Crowd.IdOf(kind, target);
        }
    }
}
