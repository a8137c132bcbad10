#nullable enable
using UnityEngine;

namespace Appetite
{
    /// <summary>Decides for its object, whose scripts give inputs with <c>[Sense]</c> and act through <see cref="IActionHandler"/>.</summary>
    /// <remarks>A disabled script is not updated, so an exit step that it would finish in an update waits until it is enabled again.</remarks>
    [AddComponentMenu("Appetite/Appetite Agent"), DisallowMultipleComponent]
    public sealed class AppetiteAgent : CrowdMember
    {
        /// <summary>What the agent can do, and how much it wants each thing.</summary>
        public AppetiteBrain? brain;

        /// <summary>Changes to the brain, for this agent alone.</summary>
        [Tooltip("Changes to the brain, for this agent alone.")]
        public Overrides overrides = new();

        /// <summary>The axis that the agent looks along, unless a script of its object is an <see cref="IFacing"/>.</summary>
        [Tooltip("The axis that the agent looks along. Automatic is Right 2D if the object has a 2D collider, and otherwise Forward 3D.")]
        public FacingAxis facing;

        FacingAxis axis;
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

        internal bool Is2D => axis != FacingAxis.Forward3D;

        internal override void Apply()
        {
            var wanted = AppetiteWorld.Brains.Find(brain, overrides, this);
            if (wanted == null)
            {
                if (AppetiteWorld.Brains.Newest(brain) == null) Leave();
                return;
            }
            axis = facing != FacingAxis.Automatic ? facing : Rays.HasCollider2D(gameObject) ? FacingAxis.Right2D : FacingAxis.Forward3D;
            if (agent is not { IsAlive: true }) agent = Join(wanted);
            foreach (var script in NewScripts())
            {
                agent.AddSenses(script);
                if (script is IActionHandler) agent.AddHandler(new ScriptHandler(script));
                if (script is IFacing looker) agent.FacingSource = () => script != null ? looker.Facing : Facing();
            }
            // All are detached first, since one may now have the field that another had.
            var lines = GetComponents<AppetiteLineOfSight>();
            foreach (var line in lines) line.Detach();
            foreach (var line in lines) line.Attach(agent, Is2D);
            AppetiteWorld.Brains.CheckGrids(wanted, Is2D, this);
            if (wanted == brainName) return;
            brainName = wanted;
            agent.Swap(wanted);
        }

        internal override void Leave() => agent?.Dispose();

        System.Numerics.Vector3 Facing() => (axis switch
        {
            FacingAxis.Right2D => transform.right * Mathf.Sign(transform.lossyScale.x),
            FacingAxis.Up2D => transform.up,
            _ => transform.forward,
        }).ToNumerics();

        Agent Join(string wanted)
        {
            var joined = AppetiteWorld.Crowd.Spawn(wanted, gameObject, Id);
            joined.PositionSource = PositionSource();
            joined.Position = joined.PositionSource();
            joined.FacingSource = Facing;
            brainName = wanted;
            ForgetScripts();
            // An agent that is also a target goes by one id.
            foreach (var target in GetComponents<AppetiteTarget>()) target.Refresh();
            return joined;
        }
    }
}
