#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Appetite
{
    // What jobs add to a run: times, destinations, picks and a leader.
    public readonly partial struct Run
    {
        /// <summary>Who invited the agent to this action.</summary>
        public Agent? Leader => details?.Leader;

        /// <summary>How long the step takes in all, if it has <c>seconds</c> and is not over.</summary>
        public double? StepSeconds => Progress?.StepSeconds is double seconds && !double.IsNaN(seconds) ? seconds : null;

        /// <summary>Whether the crowd will finish this step, by <c>seconds</c> or by <c>meet</c>.</summary>
        public bool FinishesByItself => Progress is { FinishesByItself: not 0 };

        /// <summary>The game's object where the step takes place: the first pick still held of the step's <c>to</c>, or else the target. Null once the step is over.</summary>
        public object? DestinationItem => FindDestination()?.Item;

#if !APPETITE_UNITY
        /// <summary>The same as <see cref="DestinationItem"/>. In Unity it is a GameObject.</summary>
        public object? Destination => DestinationItem;
#endif

        /// <summary>Where to go: where the agent believes the step's destination to be, which may be a memory or a point of a grid.</summary>
        public Vector3? DestinationPosition => FindDestination() switch
        {
            null => null,
            var place when place.Identity == target?.Identity => TargetPosition,
            { Identity: { Kind: { IsLocatedNatively: true } kind } } pick => Agent.Locate(kind, pick.Id),
            var pick => pick.KnownPosition,
        };

        private Native.Progress? Progress => IsCurrent ? Agent.Progress : null;

        /// <summary>What the action started with for one of its needs, whatever has been released since.</summary>
        public IReadOnlyList<Target> GetPicks(string label) => details?.PicksOf(label) ?? Array.Empty<Target>();

        /// <summary>Takes a place on a further target until the action ends. Does nothing if this step is over.</summary>
        public void Claim(string kind, object target)
        {
            if (IsCurrent)
            {
                Agent.Claim(kind, target);
            }
        }

        /// <summary>Gives up a pick or a claimed place. Does nothing if this step is over.</summary>
        public void Release(string kind, object target)
        {
            if (IsCurrent)
            {
                Agent.Release(kind, target);
            }
        }

        private Target? FindDestination()
        {
            if (Progress is not { DestinationKind: not 0 } progress)
            {
                return null;
            }
            var kind = Agent.Crowd.KindOf(progress.DestinationKind);
            // The run's own record outlasts a target that has been removed.
            bool isTarget = target?.Identity.Kind == kind && target.Id == progress.Destination;
            return isTarget ? Agent.LatestOf(target!) : Agent.RecordOf(kind, progress.Destination);
        }
    }
}
