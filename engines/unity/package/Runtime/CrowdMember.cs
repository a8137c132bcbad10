#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Appetite
{
    /// <summary>A component that is in the crowd while it is enabled.</summary>
    public abstract class CrowdMember : MonoBehaviour
    {
        /// <summary>What a save knows it by, if set before it joins. Without one, it is numbered in order of joining.</summary>
        [Tooltip("What a save knows it by. Without one, it is numbered in order of joining.")]
        public string stableId = "";

        readonly HashSet<MonoBehaviour> knownScripts = new();

        /// <summary>Call this after changing its fields from code, or adding a script to its object.</summary>
        public void Refresh() => AppetiteWorld.Refresh(this);

        /// <summary>Joins the crowd, or brings it up to date with the fields.</summary>
        internal abstract void Apply();

        internal abstract void Leave();

        private protected ulong? Id => stableId == "" ? null : (ulong?)StableId.Of(stableId);

        private protected Func<System.Numerics.Vector3> PositionSource()
        {
            var body = transform;
            return () => body.position.ToNumerics();
        }

        /// <summary>Gives each script on its object once, except those that are missing from the project.</summary>
        private protected MonoBehaviour[] NewScripts() =>
            Array.FindAll(GetComponents<MonoBehaviour>(), script => script != null && knownScripts.Add(script));

        private protected void ForgetScripts() => knownScripts.Clear();

        private protected void OnEnable() => AppetiteWorld.Add(this);

        private protected void OnDisable() => AppetiteWorld.Remove(this);

        private protected void OnValidate() => AppetiteWorld.RefreshAll();
    }
}
