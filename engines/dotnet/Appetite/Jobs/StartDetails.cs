#nullable enable
using System.Collections.Generic;
using System.Linq;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>The picks and the leader that an action started with.</summary>
    internal sealed unsafe class StartDetails
    {
        private readonly Dictionary<string, Target[]> picks;

        private StartDetails(Agent agent, ulong ticket, ulong leader)
        {
            var crowd = agent.Crowd;
            Leader = crowd.FindAgent(leader);
            picks = ReadList((Pick* first, nint capacity, out nint count) => appetite_crowd_start_picks(crowd.Handle, agent.Id, ticket, first, capacity, out count))
                .GroupBy(pick => crowd.Names[pick.Label], agent.Resolve)
                .ToDictionary(need => need.Key, need => need.ToArray());
        }

        public Agent? Leader { get; }

        /// <summary>Null for a start that has neither, which so makes no garbage.</summary>
        public static StartDetails? Of(Agent agent, ulong ticket)
        {
            var crowd = agent.Crowd.Handle;
            Check(appetite_crowd_start_leader(crowd, agent.Id, ticket, out ulong leader));
            bool hasPicks = appetite_crowd_start_picks(crowd, agent.Id, ticket, null, 0, out _) == Status.ShortBuffer;
            return hasPicks || leader != None ? new StartDetails(agent, ticket, leader) : null;
        }

        public Target[]? PicksOf(string label) => picks.GetValueOrDefault(label);
    }
}
