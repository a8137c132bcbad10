#nullable enable
using System;
using System.Numerics;

namespace Appetite
{
    /// <summary>One step of one action of one agent. It is safe to keep: once it is over, it no longer affects the agent.</summary>
    public readonly partial struct Run
    {
        private readonly Target? target;

        internal Run(Agent agent, in Native.Event happened, Target? target, Names names)
        {
            (Agent, this.target, Ticket) = (agent, target, happened.Run.Ticket);
            Action = names[happened.Run.Action];
            Step = happened.Run.Step == 0 ? Action : names[happened.Run.Step];
            StepIndex = (int)happened.Run.StepIndex;
            var earlier = happened.Moment == Native.Moment.Start ? null : agent.Run;
            (Score, IsResumed) = (earlier?.Score ?? happened.Score, earlier?.IsResumed ?? happened.IsResumed != 0);
        }

        /// <summary>Who runs it.</summary>
        public Agent Agent { get; }

        /// <summary>That agent's object.</summary>
        public object? Actor => Agent.Actor;

        /// <summary>The action's name.</summary>
        public string Action { get; }

        /// <summary>The step's name, or the action's if it has no steps.</summary>
        public string Step { get; }

        /// <summary>The step's place, from 0.</summary>
        public int StepIndex { get; }

        /// <summary>The kind of its target, if it has one.</summary>
        public string? Kind => target?.Kind;

        /// <summary>The game's object that it acts on, even after that has been removed.</summary>
        public object? TargetItem => target?.Item;

#if !APPETITE_UNITY
        /// <summary>The same as <see cref="TargetItem"/>. In Unity it is a GameObject.</summary>
        public object? Target => TargetItem;
#endif

        /// <summary>That target's id.</summary>
        public ulong? TargetId => target?.Id;

        /// <summary>What the goal or the target carries: its object, unless it was given something else.</summary>
        public object? Payload => target is null ? null : Agent.View(target).Payload;

        /// <summary>Where the agent knows its target to be, or last knew it to be.</summary>
        public Vector3? TargetPosition => target is null ? null : Agent.View(target).Whereabouts;

        /// <summary>The action's <c>meta</c>, as JSON.</summary>
        public string? Meta => Info?.Meta;

        /// <summary>The step's <c>meta</c>, as JSON.</summary>
        public string? StepMeta => Info?.Steps is { } steps && StepIndex < steps.Count && steps[StepIndex].Name == Step ? steps[StepIndex].Meta : null;

        /// <summary>The score that the action was chosen with. NaN if it was ordered or resumed.</summary>
        public float Score { get; }

        /// <summary>Whether a load has set the action going again.</summary>
        public bool IsResumed { get; }

        /// <summary>Names this step among the agent's.</summary>
        public ulong Ticket { get; }

        /// <summary>Whether the agent is still at this step.</summary>
        public bool IsCurrent => Agent?.Run?.Ticket == Ticket;

        /// <summary>Seconds since the action started, pauses aside. 0 once this step is over.</summary>
        public double Elapsed => IsCurrent ? Agent.Info.Elapsed : 0;

        internal Target? Aim => target;

        private ActionInfo? Info => Agent.Mind.Actions.TryGetValue(Action, out var action) ? action : null;

        /// <summary>The target's object, as the type that the game knows it to have.</summary>
        public T TargetAs<T>() =>
            TargetItem is T item ? item : throw new InvalidCastException($"the target of \"{Action}\" is {TargetItem?.GetType().Name ?? "null"}, not {typeof(T).Name}");

        /// <summary>Begins the next step, or ends the action after the last. Does nothing if this step is over.</summary>
        public void Done() => Finish(Native.Outcome.Done);

        /// <summary>Ends the action as failed. Does nothing if this step is over.</summary>
        public void Fail() => Finish(Native.Outcome.Failed);

        private void Finish(Native.Outcome outcome)
        {
            if (IsCurrent)
            {
                Agent.Finish(Ticket, outcome);
            }
        }
    }
}
