#nullable enable
using UnityEngine;

namespace Appetite
{
    /// <summary>Decides for its object, whose scripts give inputs with <c>[Sense]</c> and act through <see cref="IActionHandler"/>.</summary>
    [AddComponentMenu("Appetite/Appetite Agent"), DisallowMultipleComponent]
    public sealed class AppetiteAgent : CrowdMember
    {
        /// <summary>What the agent can do, and how much it wants each thing.</summary>
        public AppetiteBrain? brain;

        /// <summary>Changes to the brain, for this agent alone.</summary>
        [Tooltip("Changes to the brain, for this agent alone.")]
        public Overrides overrides = new();

        Agent? agent;
        string? brainName;

        /// <summary>The library's agent, for commands, goals and questions, from <c>Start</c> on. Null while the component is disabled or has no working brain.</summary>
        public Agent? Agent
        {
            get
            {
                AppetiteWorld.ApplyChanges();
                return agent is { IsAlive: true } ? agent : null;
            }
        }

        internal override void Apply()
        {
            var wanted = AppetiteWorld.Brains.Find(brain, overrides, this);
            if (wanted == null)
            {
                if (AppetiteWorld.Brains.Newest(brain) == null) Leave();
                return;
            }
            if (agent is not { IsAlive: true }) agent = Join(wanted);
            foreach (var script in NewScripts())
            {
                agent.AddSenses(script);
                if (script is IActionHandler) agent.AddHandler(new ScriptHandler(script));
            }
            if (wanted == brainName) return;
            brainName = wanted;
            agent.Swap(wanted);
        }

        internal override void Leave() => agent?.Dispose();

        Agent Join(string wanted)
        {
            var joined = AppetiteWorld.Crowd.Spawn(wanted, gameObject, Id);
            joined.PositionSource = PositionSource();
            joined.Position = joined.PositionSource();
            brainName = wanted;
            ForgetScripts();
            // An agent that is also a target goes by one id.
            foreach (var target in GetComponents<AppetiteTarget>()) target.Refresh();
            return joined;
        }
    }
}
