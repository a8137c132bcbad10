// Stand-ins for Unity's objects, written from its scripting reference. They have only what the package uses.
#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;

namespace UnityEngine
{
    public class Object
    {
        internal bool IsDestroyed;

        public virtual string name { get; set; } = "";

        public static void Destroy(Object obj) => Engine.Doomed.Add(obj);
        public static void DontDestroyOnLoad(Object target) => ((GameObject)target).OutlivesScenes = true;

        // A destroyed object equals null.
        public static bool operator ==(Object x, Object y) => ReferenceEquals(Living(x), Living(y));
        public static bool operator !=(Object x, Object y) => !(x == y);
        public static implicit operator bool(Object exists) => exists != null;
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();

        internal T UnlessDestroyed<T>(T value) => IsDestroyed ? throw new MissingReferenceException() : value;

        static Object Living(Object candidate) => candidate is { IsDestroyed: false } ? candidate : null;
    }

    public class MissingReferenceException : Exception { }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new();
        internal bool OutlivesScenes;

        public GameObject(string name)
        {
            this.name = name;
            AddComponent<Transform>();
            Engine.Scene.Add(this);
        }

        public bool activeSelf { get; private set; } = true;
        public int layer { get; set; }
        public string tag { get; set; } = "Untagged";
        public Transform transform => GetComponent<Transform>();

        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject(type.ToString()).AddComponent<Renderer>().gameObject;

        public void SetActive(bool value)
        {
            activeSelf = value;
            foreach (var script in GetComponents<MonoBehaviour>()) script.SendStateMessages();
        }

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));
        public T GetComponent<T>() => GetComponents<T>().FirstOrDefault();
        public T[] GetComponents<T>() => UnlessDestroyed(Components).OfType<T>().ToArray();

        Component Add(Type type)
        {
            foreach (RequireComponent required in type.GetCustomAttributes(typeof(RequireComponent), true))
                if (!Components.Any(required.m_Type0.IsInstanceOfType)) Add(required.m_Type0);
            var component = (Component)Activator.CreateInstance(type, true);
            component.Owner = this;
            Components.Add(component);
            // Awake and OnEnable come before AddComponent returns.
            (component as MonoBehaviour)?.SendStateMessages();
            return component;
        }
    }

    public class Component : Object
    {
        internal GameObject Owner;

        public override string name => gameObject.name;
        public GameObject gameObject => UnlessDestroyed(Owner);
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public T[] GetComponents<T>() => gameObject.GetComponents<T>();
    }

    public class Behaviour : Component
    {
        bool isEnabled = true;

        public bool enabled
        {
            get => UnlessDestroyed(isEnabled);
            set
            {
                isEnabled = value;
                (this as MonoBehaviour)?.SendStateMessages();
            }
        }

        public bool isActiveAndEnabled => enabled && gameObject.activeSelf;
    }

    public class MonoBehaviour : Behaviour
    {
        internal bool IsAwake, IsRunning, HasStarted;

        /// <summary>Sends the messages that a change of state calls for.</summary>
        internal void SendStateMessages()
        {
            if (!IsAwake && Owner.activeSelf)
            {
                IsAwake = true;
                Engine.Send(this, "Awake");
            }
            if (IsRunning == isActiveAndEnabled) return;
            IsRunning = !IsRunning;
            Engine.Send(this, IsRunning ? "OnEnable" : "OnDisable");
        }
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 localScale { get; set; } = new(1, 1, 1);
        public Vector3 eulerAngles { get; set; }
        // A child does not move with its parent here, and only a turn about y counts.
        public Transform parent { get; set; }
        public Vector3 lossyScale => localScale;
        public Vector3 forward => Quaternion.AngleAxis(eulerAngles.y, Vector3.up) * Vector3.forward;
        public Vector3 right => Quaternion.AngleAxis(eulerAngles.y, Vector3.up) * Vector3.right;
        public Vector3 up => Vector3.up;

        public bool IsChildOf(Transform parent) => this == parent || (this.parent != null && this.parent.IsChildOf(parent));
    }

    public class Renderer : Component
    {
        public Material material { get; } = new();
    }

    public class Material : Object
    {
        public Color color { get; set; }
    }

    /// <summary>It looks along z with no perspective, at a pixel a unit.</summary>
    public sealed class Camera : Behaviour
    {
        public static Camera main => Engine.Scene.Find(item => item.tag == "MainCamera")?.GetComponent<Camera>();

        public Vector3 WorldToScreenPoint(Vector3 position) => position - transform.position;
    }

    public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube, Plane, Quad }
}
