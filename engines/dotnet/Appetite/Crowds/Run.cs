#nullable enable
using System;
using System.Numerics;

namespace Appetite
{
    /// <summary>One step of one action of one agent. A run is safe to keep: once the step is over, the run no longer affects the agent.</summary>
    public readonly partial struct Run
    {
        private readonly Target? target;
        private readonly int stepIndex;
        private readonly StartDetails? details;

        internal Run(Agent agent, in Native.Event next, Target? target, Names names)
        {
            Agent = agent;
            this.target = target;
            Ticket = next.Run.Ticket;
            Action = names[next.Run.Action];
            Step = next.Run.Step == 0 ? Action : names[next.Run.Step];
            stepIndex = (int)next.Run.StepIndex;
            var earlier = next.Moment is Native.Moment.Step or Native.Moment.End ? agent.Run : null;
            Score = earlier?.Score ?? next.Score;
            IsResumed = earlier?.IsResumed ?? next.IsResumed != 0;
            details = next.Moment == Native.Moment.Start ? StartDetails.Of(agent, Ticket) : earlier?.details;
            ExitReason = next.Moment == Native.Moment.End ? earlier?.ExitReason : Native.OptionalReason(next.Reason);
            FirstPosition = earlier is not null ? agent.LocateRunTarget()
                : target?.Identity.Kind is { IsLocatedNatively: true } kind ? agent.Locate(kind, target.Id)
                : null;
        }

        /// <summary>The agent that runs the action.</summary>
        public Agent Agent { get; }

        /// <summary>The game's object for the agent.</summary>
        public object? Actor => Agent.Actor;

        /// <summary>The action's name.</summary>
        public string Action { get; }

        /// <summary>The step's name, or the action's if it has no steps.</summary>
        public string Step { get; }

        /// <summary>The step's place, from 0. A reload may move the current step.</summary>
        public int StepIndex => IsCurrent ? Agent.StepIndex : stepIndex;

        /// <summary>The kind of the action's target, or null if there is no target.</summary>
        public string? Kind => target?.Kind;

        /// <summary>The game's object for the target, even after the target has been removed. A point of a grid has none.</summary>
        public object? TargetItem => target?.Item;

#if !APPETITE_UNITY
        /// <summary>The same as <see cref="TargetItem"/>. In Unity it is a GameObject.</summary>
        public object? Target => TargetItem;
#endif

        /// <summary>The target's id.</summary>
        public ulong? TargetId => target?.Id;

        /// <summary>The payload of the goal or the target, which by default is the game's object.</summary>
        /// <remarks>It can still be read in <see cref="IActionHandler.OnActionEnd"/>, after the goal is gone.</remarks>
        public object? Payload => target is null ? null : Agent.LatestOf(target).Payload;

        /// <summary>Where the agent knows its target to be, or last knew it to be.</summary>
        public Vector3? TargetPosition => target?.Identity.Kind switch
        {
            null => null,
            { IsLocatedNatively: true } when IsCurrent => Agent.LocateRunTarget(),
            { IsLocatedNatively: true } kind => Agent.Locate(kind, target.Id) ?? FirstPosition,
            _ => Agent.LatestOf(target).KnownPosition,
        };

        /// <summary>The action's <c>meta</c>, as JSON.</summary>
        public string? Meta => Info?.Meta;

        /// <summary>The step's <c>meta</c>, as JSON.</summary>
        public string? StepMeta => ExitReason is null ? FindStep()?.Meta : null;

        /// <summary>The score that the action was chosen with. NaN if it was ordered or resumed.</summary>
        public float Score { get; }

        /// <summary>Whether a load has set the action going again.</summary>
        public bool IsResumed { get; }

        /// <summary>In an exit step, and at the end that follows one: why the action ends.</summary>
        public Reason? ExitReason { get; }

        /// <summary>Names this step among the agent's.</summary>
        public ulong Ticket { get; }

        /// <summary>Whether the agent is still at this step.</summary>
        public bool IsCurrent => Agent?.Run?.Ticket == Ticket;

        /// <summary>Seconds since the action started, pauses aside. 0 once this step is over.</summary>
        public double Elapsed => IsCurrent ? Agent.Info.Elapsed : 0;

        /// <summary>Seconds since this step began, pauses aside. 0 once the step is over.</summary>
        public double StepElapsed => IsCurrent ? Agent.StepElapsed : 0;

        internal Target? TargetRecord => target;

        /// <summary>For a memory or a point: where the agent believed it to be when this step began, or the action ended.</summary>
        internal Vector3? FirstPosition { get; }

        private ActionInfo? Info => Agent.LoadedBrain.Actions.TryGetValue(Action, out var action) ? action : null;

        /// <summary>The target's object, as the type that the game knows it to have.</summary>
        public T TargetAs<T>() =>
            TargetItem is T item ? item : throw new InvalidCastException($"the target of \"{Action}\" is {TargetItem?.GetType().Name ?? "null"}, not {typeof(T).Name}");

        /// <summary>Begins the next step, or ends the action after the last. Does nothing if this step is over.</summary>
        public void Done() => Finish(Native.Outcome.Done);

        /// <summary>Ends the action as failed. Does nothing if this step is over.</summary>
        public void Fail() => Finish(Native.Outcome.Failed);

        /// <summary>The index tells apart steps of the same name. The name finds a past step that a reload has moved.</summary>
        private StepInfo? FindStep()
        {
            var steps = Info?.Steps ?? Array.Empty<StepInfo>();
            StepInfo? found = null;
            for (int index = 0; index < steps.Count; index++)
            {
                if (steps[index].Name == Step && (found is null || index == StepIndex))
                {
                    found = steps[index];
                }
            }
            return found;
        }

        private void Finish(Native.Outcome outcome)
        {
            if (IsCurrent)
            {
                Agent.Finish(Ticket, outcome);
            }
        }
    }
}
